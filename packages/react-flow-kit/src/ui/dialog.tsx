import * as Radix from "@radix-ui/react-dialog";
import { X } from "lucide-react";
import { type FormEvent, type MouseEvent, type ReactNode, useState } from "react";
import { type Action, useAction } from "../provider/resources";
import { useOverlayContainer } from "../provider/root";
import { Button, IconButton } from "./button";
import { Callout, ErrorNotice } from "./feedback";
import { useCommonTexts } from "./messages";

interface DialogProps {
  title: string;
  description?: ReactNode;
  size?: "normal" | "wide" | "full";
  /** Shown above the footer, so that it is in view however long the body is. */
  error?: unknown;
  footer?: ReactNode;
  /** It holds work that is not typed text, such as chosen files. */
  holdsWork?: boolean;
  /** What is typed is there again when it is next opened, so closing it needs no question. */
  remembersText?: boolean;
  onClose(): void;
  /** Makes the dialog a form, which Enter or a `type="submit"` button sends. */
  onSubmit?(): void;
  children?: ReactNode;
}

const TEXT_FIELDS = `textarea, [contenteditable],
  input:not([type=checkbox], [type=radio], [type=range], [type=search], [role=combobox])`;

const holdsText = (field: Element): boolean =>
  field.isConnected && !!("value" in field ? field.value : field.textContent);

/** A modal dialog, open for as long as it is rendered. Escape or a click outside asks before it drops typed text. */
export function Dialog({
  title,
  description,
  size,
  error,
  footer,
  holdsWork,
  remembersText,
  onClose,
  onSubmit,
  children,
}: DialogProps): ReactNode {
  const texts = useCommonTexts();
  const [opener] = useState(() => globalThis.document?.activeElement as HTMLElement | null | undefined);
  const Frame = onSubmit ? "form" : "div";
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    event.stopPropagation();
    onSubmit?.();
  };
  const [typedIn] = useState(() => new Set<Element>());
  const [isAsking, setAsking] = useState(false);
  const noteTyping = ({ target }: FormEvent): void => {
    if ((target as Element).matches(TEXT_FIELDS)) typedIn.add(target as Element);
  };
  const dismiss = (): void =>
    holdsWork || (!remembersText && [...typedIn].some(holdsText)) ? setAsking(!isAsking) : onClose();
  const onBackdrop = (event: MouseEvent): void => {
    if (event.target !== event.currentTarget) return;
    event.preventDefault();
    // The second half of a double click on the opener lands here.
    if (event.detail === 1 && !onSubmit) dismiss();
  };
  const answers = (
    <>
      <Button size="small" onClick={() => setAsking(false)}>
        {texts.keepTyping}
      </Button>
      <Button size="small" onClick={onClose}>
        {texts.discardTyped}
      </Button>
    </>
  );
  return (
    <Radix.Root open onOpenChange={dismiss}>
      <Radix.Portal container={useOverlayContainer()}>
        <Radix.Overlay className="fr-backdrop" onMouseDown={onBackdrop}>
          <Radix.Content
            className="fr-dialog"
            data-size={size}
            {...(description ? {} : { "aria-describedby": undefined })}
            onInput={noteTyping}
            onInteractOutside={(event) => event.preventDefault()}
            onEscapeKeyDown={(event) => event.isComposing && event.preventDefault()}
            onCloseAutoFocus={() => opener?.focus()}
          >
            <Frame className="fr-dialog-frame" onSubmit={onSubmit && submit}>
              <div className="fr-dialog-header">
                <Radix.Title>{title}</Radix.Title>
                {description && <Radix.Description className="fr-muted">{description}</Radix.Description>}
              </div>
              <div className="fr-dialog-body">{children}</div>
              <ErrorNotice error={error} />
              {isAsking && <Callout tone="warning" title={texts.closeWithTyped} actions={answers} />}
              {footer && <div className="fr-dialog-footer">{footer}</div>}
            </Frame>
            <IconButton className="fr-dialog-close" icon={X} label={texts.close} onClick={onClose} />
          </Radix.Content>
        </Radix.Overlay>
      </Radix.Portal>
    </Radix.Root>
  );
}

interface ConfirmDialogProps extends Omit<DialogProps, "footer" | "onSubmit"> {
  confirmLabel: string;
  cancelLabel?: string;
  danger?: boolean;
  busy?: boolean;
  disabled?: boolean;
  onConfirm(): void;
}

/** A question or a small form, with Cancel and one button that does it. */
export function ConfirmDialog(props: ConfirmDialogProps): ReactNode {
  const { confirmLabel, cancelLabel, danger, busy = false, disabled, onConfirm, ...dialog } = props;
  const texts = useCommonTexts();
  const footer = (
    <>
      <Button onClick={dialog.onClose}>{cancelLabel ?? texts.cancel}</Button>
      <Button type="submit" variant={danger ? "danger" : "primary"} busy={busy} disabled={disabled}>
        {confirmLabel}
      </Button>
    </>
  );
  return <Dialog {...dialog} footer={footer} onSubmit={onConfirm} />;
}

/** A `ConfirmDialog` for a write from `useAction`. */
export function ActionDialog(
  props: Omit<ConfirmDialogProps, "busy" | "error" | "onConfirm"> & { action: Action },
): ReactNode {
  const { action, onClose, ...dialog } = props;
  const close = (): void => {
    action.reset();
    onClose();
  };
  return (
    <ConfirmDialog {...dialog} busy={action.busy} error={action.error} onConfirm={() => action.run()} onClose={close} />
  );
}

interface DeleteDialogProps {
  name: string;
  /** What is lost, and what stays. */
  consequence: string;
  onDelete(): Promise<unknown>;
  onClose(): void;
}

export function DeleteDialog({ name, consequence, onDelete, onClose }: DeleteDialogProps): ReactNode {
  const texts = useCommonTexts();
  const action = useAction(() => onDelete().then(onClose));
  return (
    <ActionDialog
      title={texts.deleteTitle(name)}
      description={consequence}
      confirmLabel={texts.delete}
      danger
      action={action}
      onClose={onClose}
    />
  );
}
