import { fieldsOf, type Json, type SourceType, shapeOf } from "@fredica/core/model";
import { Copy, ExternalLink, Plus } from "lucide-react";
import type { ReactNode } from "react";
import { useTexts as useListTexts } from "../../definition-list/messages";
import { useDefinitionList, useFreeName } from "../../provider/definitions";
import { useTexts as useSavingTexts } from "../../saving/messages";
import { DraftNotice } from "../../start-panel/draft-notice";
import { Button } from "../../ui/button";
import { ErrorNotice } from "../../ui/feedback";
import { Field } from "../../ui/field";
import { TextField } from "../../ui/inputs";
import { useEditor } from "../editor-context";
import { useNodeTitle } from "../use-node-title";
import type { ControlProps } from "./control-props";
import { useTexts } from "./messages";
import { SlotContract } from "./slot-contract";

function SlotPicker({ node, label, onChange, readOnly }: ControlProps): ReactNode {
  const texts = useTexts();
  const { saving } = useEditor();
  const { data = [], error, refetch } = useDefinitionList();
  const value = node.sub_def_id ?? "";
  const chosen = data.find(({ id }) => id === value);
  const offered = data.filter(({ id, source_type }) => id !== saving?.stored?.id && source_type !== "system_fork");
  const optionsOf = (source: SourceType): ReactNode =>
    offered
      .filter(({ source_type }) => source_type === source)
      .map(({ id, name }) => (
        <option key={id} value={id}>
          {name}
        </option>
      ));
  return (
    <>
      <Field label={label} hint={chosen?.description} required>
        {(control) => (
          <select
            {...control}
            className="fr-input"
            disabled={readOnly}
            value={value}
            onChange={({ target }) => onChange(target.value || undefined)}
          >
            {!(chosen && offered.includes(chosen)) && (
              <option value={value}>{chosen?.name ?? (value || texts.choose)}</option>
            )}
            <optgroup label={texts.sources.user}>{optionsOf("user")}</optgroup>
            <optgroup label={texts.sources.system}>{optionsOf("system")}</optgroup>
          </select>
        )}
      </Field>
      <ErrorNotice error={error} onRetry={refetch} />
    </>
  );
}

/** With no client there is no list to pick from. */
function SlotId({ node, label, onChange, readOnly }: ControlProps): ReactNode {
  return (
    <TextField
      label={label}
      required
      readOnly={readOnly}
      value={node.sub_def_id ?? ""}
      onChange={(id) => onChange(id || undefined)}
    />
  );
}

export function SlotSetup(props: ControlProps): ReactNode {
  const { node } = props;
  const texts = useTexts();
  const { customized } = useListTexts();
  const title = useNodeTitle()(node.id);
  const freeName = useFreeName();
  const { copyOf } = useSavingTexts();
  const { client, catalogue, arrange } = useEditor();
  const child = catalogue.findSubWorkflow(node.sub_def_id ?? "");
  const start = (content: object): void => arrange({ child: { slotId: node.id, start: content as Json } });
  // A new one begins with the inputs that this slot already sends.
  const properties = Object.fromEntries([...fieldsOf(shapeOf(node.input_mapping)), ...fieldsOf(child?.input_schema)]);
  const sent = node.gives ?? { type: "object", ...(child?.input_schema as object), properties };
  const blank = {
    name: freeName(customized(title)),
    nodes: [],
    input_schema: fieldsOf(sent).size > 0 ? sent : undefined,
  };
  const mayReplace = client && !props.readOnly;
  return (
    <>
      {client ? <SlotPicker {...props} /> : <SlotId {...props} />}
      {node.sub_def_id && <DraftNotice ids={[node.sub_def_id]} />}
      <div className="fr-row">
        {client && node.sub_def_id && (
          <Button
            size="small"
            icon={ExternalLink}
            onClick={() => arrange({ child: { slotId: node.id, definitionId: node.sub_def_id } })}
          >
            {texts.open}
          </Button>
        )}
        {mayReplace && child && (
          <Button
            size="small"
            icon={Copy}
            onClick={() => start({ ...child, id: undefined, name: freeName(copyOf(child.name)) })}
          >
            {texts.editCopy}
          </Button>
        )}
        {mayReplace && (
          <Button size="small" icon={Plus} onClick={() => start(blank)}>
            {texts.newSubWorkflow}
          </Button>
        )}
      </div>
      <SlotContract gives={node.gives} wants={node.wants} />
    </>
  );
}
