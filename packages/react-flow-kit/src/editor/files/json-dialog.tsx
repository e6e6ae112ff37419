import { type ReactNode, useState } from "react";
import { ConfirmDialog, Dialog } from "../../ui/dialog";
import { useEditor } from "../editor-context";
import { CodeInput } from "../fields/code-input";
import { useTexts } from "./messages";
import { readWorkflowText } from "./read-workflow-text";

/** The whole workflow as text: the way to the fields that no form shows. */
export function JsonDialog(): ReactNode {
  const texts = useTexts();
  const { definition, store, access, show } = useEditor();
  const [text, setText] = useState(() => JSON.stringify(definition, null, 2));
  const [error, setError] = useState<unknown>();
  const apply = (): void => {
    try {
      store.edit((before) => readWorkflowText(text, before).definition);
      show(undefined);
    } catch (unreadable) {
      setError(unreadable);
    }
  };
  const frame = { size: "full", title: texts.jsonTitle, onClose: () => show(undefined) } as const;
  const input = (
    <CodeInput
      language="json"
      fill
      control={{ "aria-label": texts.jsonTitle }}
      readOnly={access !== "edit"}
      value={text}
      onChange={setText}
    />
  );
  if (access !== "edit") return <Dialog {...frame}>{input}</Dialog>;
  return (
    <ConfirmDialog {...frame} confirmLabel={texts.apply} error={error} onConfirm={apply}>
      {input}
    </ConfirmDialog>
  );
}
