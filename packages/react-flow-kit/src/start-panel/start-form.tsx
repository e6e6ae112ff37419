import type { Definition, JsonObject, Run } from "@fredica/core/model";
import { type ReactNode, useState } from "react";
import { SchemaForm } from "../form/schema-form";
import { useCheckedForm } from "../form/use-checked-form";
import { useClient, useKit } from "../provider/fredica-provider";
import { Callout, ErrorNotice } from "../ui/feedback";
import { SelectField } from "../ui/inputs";
import { DraftNotice } from "./draft-notice";
import { useTexts } from "./messages";
import { StartFrame } from "./start-frame";
import { useStart } from "./use-start";

export interface StartOptions {
  /** The engine looks it up with its `materials`, unless `material` is given too. */
  materialId?: string;
  material?: JsonObject;
  /** What the form holds at first. */
  defaultInputs?: JsonObject;
  onStarted?(run: Run): void;
}

export function StartForm(props: StartOptions & { definition: Definition }): ReactNode {
  const { definition, materialId, material, defaultInputs, onStarted } = props;
  const client = useClient();
  const texts = useTexts();
  const { readOnly } = useKit();
  const form = useCheckedForm(definition.input_schema, defaultInputs);
  const [target, setTarget] = useState("");
  const [hasStarted, setHasStarted] = useState(false);
  const start = useStart(form, definition.guarded === true, async (request, once) => {
    setHasStarted(false);
    const subject = { workflow_def_id: definition.id, material_id: materialId, material };
    const run = await client.runs.start(once({ ...request, ...subject, target_node_id: target || undefined }));
    if (onStarted) onStarted(run);
    else setHasStarted(true);
  });
  const outcome = hasStarted ? <Callout tone="success">{texts.started}</Callout> : <ErrorNotice error={start.error} />;

  return (
    <StartFrame {...{ start, outcome, readOnly }} mocksOf={definition.nodes} guardedTitle={texts.guarded}>
      <DraftNotice ids={[definition.id]} />
      <SchemaForm {...form.props} label={texts.inputs} owner={definition.id} readOnly={readOnly} foldOptional />
      <SelectField
        label={texts.stop}
        hint={target && texts.stopHelp}
        options={[
          ["", texts.atTheEnd],
          ...definition.nodes.map(({ id, label }) => [id, texts.after(label || id)] as const),
        ]}
        readOnly={readOnly}
        value={target}
        onChange={setTarget}
      />
    </StartFrame>
  );
}
