import { type DefinitionSummary, type EditableNode, fieldsOf, type Json, shapeOf } from "@fredica/core/model";
import { Copy, ExternalLink, Plus } from "lucide-react";
import type { ReactNode } from "react";
import type { KitClient } from "../../provider/client";
import { useResource } from "../../provider/resources";
import { Button } from "../../ui/button";
import { ErrorNotice } from "../../ui/feedback";
import { Field } from "../../ui/field";
import { useEditor } from "../editor-context";
import { TemplateSection } from "../fields/sections";
import { useTexts as useSavingTexts } from "../saving/messages";
import { useTexts } from "./messages";
import { PayloadSection } from "./payload-section";
import { useNodeFields } from "./use-node-fields";

async function allDefinitions({ definitions }: KitClient): Promise<DefinitionSummary[]> {
  const all: DefinitionSummary[] = [];
  for (let cursor: string | null | undefined; cursor !== null; ) {
    const page = await definitions.list({ cursor, limit: 200 });
    all.push(...page.items);
    cursor = page.next_cursor;
  }
  return all;
}

function SlotPicker({ node }: { node: EditableNode }): ReactNode {
  const texts = useTexts();
  const { client, saving } = useEditor();
  const { onChange, readOnly } = useNodeFields(node)("sub_def_id");
  const { data, error, refetch } = useResource(["definitions", "all"], () => allDefinitions(client as KitClient), {
    enabled: !!client,
  });
  const value = node.sub_def_id ?? "";
  const offered =
    data?.filter(({ id, source_type }) => id !== saving?.stored?.id && source_type !== "system_fork") ?? [];
  const shared = {
    className: "fr-input",
    value,
    onChange: ({ target }: { target: { value: string } }) => onChange(target.value || undefined),
  };
  return (
    <>
      <Field label={texts.subWorkflow} hint={offered.find(({ id }) => id === value)?.description} required>
        {(control) =>
          client ? (
            <select {...control} {...shared} disabled={readOnly}>
              {!offered.some(({ id }) => id === value) && (
                <option value={value}>{data?.find(({ id }) => id === value)?.name ?? (value || texts.choose)}</option>
              )}
              {(["user", "system"] as const).map((source) => (
                <optgroup key={source} label={texts.sources[source]}>
                  {offered
                    .filter(({ source_type }) => source_type === source)
                    .map(({ id, name }) => (
                      <option key={id} value={id}>
                        {name}
                      </option>
                    ))}
                </optgroup>
              ))}
            </select>
          ) : (
            <input {...control} {...shared} readOnly={readOnly} />
          )
        }
      </Field>
      <ErrorNotice error={error} onRetry={refetch} />
    </>
  );
}

export function SlotSetup({ node }: { node: EditableNode }): ReactNode {
  const texts = useTexts();
  const { copyOf } = useSavingTexts();
  const { client, catalogue, arrange } = useEditor();
  const field = useNodeFields(node);
  const child = catalogue.findSubWorkflow(node.sub_def_id ?? "");
  const start = (content: object): void => arrange({ child: { slotId: node.id, start: content as Json } });
  // A new one begins with the inputs that this slot already sends.
  const sent = child?.input_schema ?? shapeOf(node.input_mapping);
  const blank = { name: node.label ?? node.id, nodes: [], input_schema: fieldsOf(sent).size > 0 ? sent : undefined };
  const mayReplace = client && !field("sub_def_id").readOnly;
  return (
    <>
      <SlotPicker node={node} />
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
          <Button size="small" icon={Copy} onClick={() => start({ ...child, id: undefined, name: copyOf(child.name) })}>
            {texts.editCopy}
          </Button>
        )}
        {mayReplace && (
          <Button size="small" icon={Plus} onClick={() => start(blank)}>
            {texts.newSubWorkflow}
          </Button>
        )}
      </div>
      <PayloadSection node={node} title={texts.inputMapping} hint={texts.templateHint} />
      <TemplateSection
        title={texts.outputMapping}
        hint={texts.outputMappingHint}
        site={{ nodeId: node.id, field: "output_mapping" }}
        {...field("output_mapping")}
      />
    </>
  );
}
