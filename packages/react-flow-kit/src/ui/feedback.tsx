import { CircleAlert, Info, LoaderCircle, type LucideIcon, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { Tone } from "./badge";
import { Button } from "./button";
import { useAdvice } from "./error-messages";
import { messageOf, useErrorText } from "./error-text";
import { useCommonTexts } from "./messages";

const ICONS: Partial<Record<Tone, LucideIcon>> = { danger: CircleAlert, warning: TriangleAlert };

interface MessageProps {
  icon?: LucideIcon;
  title?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

export function Callout({ tone = "info", icon, title, actions, children }: MessageProps & { tone?: Tone }): ReactNode {
  const Icon = icon ?? ICONS[tone] ?? Info;
  return (
    <div className="fr-callout" data-tone={tone} role={tone === "danger" ? "alert" : "status"}>
      <Icon />
      <div className="fr-callout-text">
        {title && <strong>{title}</strong>}
        {children && <div>{children}</div>}
      </div>
      {actions && <div className="fr-row">{actions}</div>}
    </div>
  );
}

/** What to do about an error. Where that leaves out the engine's own words, they are a click away. */
export function ErrorText({ error }: { error: unknown }): ReactNode {
  const { details } = useAdvice();
  const text = useErrorText(error);
  const message = messageOf(error);
  if (text.includes(message)) return text;
  return (
    <>
      {text}
      <details className="fr-error-details">
        <summary>{details}</summary>
        <span lang="en">{message}</span>
      </details>
    </>
  );
}

/** Shows nothing while there is no error. */
export function ErrorNotice({ error, onRetry }: { error: unknown; onRetry?(): void }): ReactNode {
  const texts = useCommonTexts();
  if (!error) return null;
  const retry = onRetry && (
    <Button size="small" onClick={() => onRetry()}>
      {texts.retry}
    </Button>
  );
  return (
    <Callout tone="danger" actions={retry}>
      <ErrorText error={error} />
    </Callout>
  );
}

export function EmptyState({ icon: Icon, title, actions, children }: MessageProps): ReactNode {
  return (
    <div className="fr-empty">
      {Icon && <Icon />}
      <strong>{title}</strong>
      {children && <p className="fr-muted">{children}</p>}
      {actions && <div className="fr-row">{actions}</div>}
    </div>
  );
}

export function Spinner(): ReactNode {
  return (
    <div className="fr-spinner" role="status" aria-label={useCommonTexts().loading}>
      <LoaderCircle className="fr-spin" />
    </div>
  );
}

/** `value` is from 0 to 1. */
export function ProgressBar({ value, label, tone = "info" }: { value: number; label: string; tone?: Tone }): ReactNode {
  return <progress className="fr-progress" data-tone={tone} value={value} aria-label={label} />;
}
