import { getOwn } from "@fredica/core/model";
import { type ReactNode, useState } from "react";
import type { KitClient } from "../../provider/client";
import { useAction, useRefresh } from "../../provider/resources";
import { Button } from "../../ui/button";
import { Dialog } from "../../ui/dialog";
import { Callout, ErrorNotice } from "../../ui/feedback";
import { Field } from "../../ui/field";
import { useCommonTexts } from "../../ui/messages";
import { newRequestId } from "../../ui/request-id";
import { useReadJsonFile } from "../../ui/use-read-json-file";
import { useEditor } from "../editor-context";
import { switchTo } from "../saving/switch-version";
import { unlocked } from "../state/edits";
import { useTexts } from "./messages";
import { readWorkflowText, type WorkflowText } from "./read-workflow-text";

type Chosen = WorkflowText & { text: string; request_id: string };

export function ImportDialog(): ReactNode {
  const texts = useTexts();
  const { cancel } = useCommonTexts();
  const editor = useEditor();
  const { client, saving, store, access, view, show, confirmLeave } = editor;
  const refresh = useRefresh();
  const [chosen, setChosen] = useState<Chosen>();
  const close = (): void => show(undefined);

  const readFile = useReadJsonFile();
  const read = useAction(async (file: File | undefined) => {
    setChosen(undefined);
    if (!file) return;
    const text = await readFile(file);
    try {
      setChosen({ ...readWorkflowText(text), text, request_id: newRequestId() });
    } catch (error) {
      throw error instanceof SyntaxError ? new Error(texts.notJsonFile(error.message)) : error;
    }
  });
  const asNew = useAction(async ({ text, request_id }: Chosen) => {
    if (!(await confirmLeave())) return;
    const request = { file: text, on_conflict: "copy", request_id } as const;
    const { definitions } = client as KitClient;
    const stored = await definitions.import(request).catch((error) => {
      if (getOwn(error, "code") !== "invalid_definition") throw error;
      return definitions.import({ ...request, draft: true, request_id: `${request_id}-draft` });
    });
    void refresh("definitions");
    close();
    switchTo(editor, stored);
  });
  const replace = ({ definition }: Chosen): void => {
    close();
    store.edit(() => unlocked(definition), { select: {} });
    view.reset();
  };

  const prefersNew = !!saving && (access !== "edit" || !!chosen?.subWorkflows.length);
  const footer = (
    <>
      <Button onClick={close}>{cancel}</Button>
      {saving && (
        <Button
          variant={prefersNew ? "primary" : "secondary"}
          disabled={!chosen}
          busy={asNew.busy}
          onClick={() => chosen && asNew.run(chosen)}
        >
          {texts.asNew}
        </Button>
      )}
      {access === "edit" && (
        <Button
          variant={prefersNew ? "secondary" : "primary"}
          disabled={!chosen}
          onClick={() => chosen && replace(chosen)}
        >
          {texts.replace}
        </Button>
      )}
    </>
  );
  return (
    <Dialog size="wide" title={texts.importTitle} description={texts.importText} footer={footer} onClose={close}>
      <Field label={texts.file}>
        {(control) => (
          <input
            {...control}
            className="fr-input fr-file-input"
            type="file"
            accept=".json,application/json"
            onChange={({ target }) => read.run(target.files?.[0])}
          />
        )}
      </Field>
      {chosen && (
        <Callout tone="success" title={String(chosen.definition.name ?? "")}>
          {texts.contents(chosen.definition.nodes.length, chosen.definition.edges.length)}
        </Callout>
      )}
      {!!chosen?.subWorkflows.length && (
        <Callout tone="warning">{texts.withChildren(chosen.subWorkflows.join(", "))}</Callout>
      )}
      <ErrorNotice error={read.error ?? asNew.error} />
    </Dialog>
  );
}
