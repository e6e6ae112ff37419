import { ActionDialog, defineMessages, useAction, useCommonTexts } from "@fredica/react-flow-kit";
import type { ReactNode } from "react";

const useTexts = defineMessages({
  en: { title: (name: string) => `Delete “${name}”?` },
  "zh-CN": { title: (name) => `要删除“${name}”吗？` },
});

interface DeleteDialogProps {
  name: string;
  /** What is lost, and what stays. */
  consequence: string;
  onDelete(): Promise<unknown>;
  onClose(): void;
}

export function DeleteDialog({ name, consequence, onDelete, onClose }: DeleteDialogProps): ReactNode {
  const action = useAction(() => onDelete().then(onClose));
  return (
    <ActionDialog
      title={useTexts().title(name)}
      description={consequence}
      confirmLabel={useCommonTexts().delete}
      danger
      action={action}
      onClose={onClose}
    />
  );
}
