import { FredicaError } from "@fredica/core/model";
import { Upload } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { useClient } from "../provider/fredica-provider";
import { useAction, useRefresh } from "../provider/resources";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { ErrorNotice } from "../ui/feedback";
import { useReadJsonFile } from "../ui/use-read-json-file";
import { useTexts } from "./messages";

interface Choices {
  on_conflict?: "copy" | "replace";
  draft?: boolean;
}

/** Imports an exported file. A clash of ids, or a workflow with problems, is put to the user. */
export function ImportButton({ onOpen }: { onOpen(definitionId: string): void }): ReactNode {
  const { definitions } = useClient();
  const texts = useTexts();
  const refresh = useRefresh();
  const readFile = useReadJsonFile();
  const picker = useRef<HTMLInputElement>(null);
  const [tried, setTried] = useState<Choices & { file: File }>();
  const load = useAction(async (attempt: Choices & { file: File }) => {
    setTried(attempt);
    const { id } = await definitions.import({ ...attempt, file: await readFile(attempt.file) });
    await refresh("definitions");
    onOpen(id);
  });
  const again = (label: string, choices: Choices, variant?: "primary"): ReactNode => (
    <Button variant={variant} onClick={() => tried && load.run({ ...tried, ...choices })}>
      {label}
    </Button>
  );
  const code = load.error instanceof FredicaError ? load.error.code : undefined;
  const clashes = code === "definition_exists" && !tried?.on_conflict;
  const ways = clashes ? (
    <>
      {again(texts.replace, { on_conflict: "replace" })}
      {again(texts.keepBoth, { on_conflict: "copy" }, "primary")}
    </>
  ) : (
    code === "invalid_definition" && !tried?.draft && again(texts.importAsDraft, { draft: true }, "primary")
  );
  return (
    <>
      <Button icon={Upload} busy={load.busy} onClick={() => picker.current?.click()}>
        {texts.import}
      </Button>
      <input
        ref={picker}
        type="file"
        accept=".json,application/json"
        hidden
        onChange={({ target }) => {
          if (target.files?.[0]) load.run({ file: target.files[0] });
          target.value = "";
        }}
      />
      {load.error && (
        <Dialog
          title={texts.importing(tried?.file.name ?? "")}
          description={clashes && texts.clash}
          footer={ways}
          onClose={load.reset}
        >
          {!clashes && <ErrorNotice error={load.error} />}
        </Dialog>
      )}
    </>
  );
}
