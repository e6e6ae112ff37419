import {
  type Catalogue,
  type EditableNode,
  getOwn,
  graphOf,
  isObject,
  type JsonObject,
  type JsonSchema,
  kindOf,
  nodePorts,
} from "@fredica/core/model";
import { type ReactNode, useMemo } from "react";
import { useErrorTexts } from "../../ui/error-text";
import { useEditor } from "../editor-context";
import { TemplateSection } from "../fields/sections";
import type { Finding } from "../problems/problem-index";
import type { ControlProps } from "./control-props";
import { useTexts } from "./messages";

/** Whether a problem is shown under one of the form's fields, so that it need not be listed as well. */
export function isShownInForm({ code, path, severity }: Finding, node: EditableNode, catalogue: Catalogue): boolean {
  if (severity !== "error" || path[2] !== kindOf(node).payloadField) return false;
  return code === "port_unconnected" || nodePorts(node, "inputs", catalogue).some(({ name }) => name === path[3]);
}

function schemaOf(node: EditableNode, catalogue: Catalogue): JsonSchema | undefined {
  if (node.type === "SUB_WORKFLOW") return catalogue.findSubWorkflow(node.sub_def_id ?? "")?.input_schema;
  const own = catalogue.taskTypes.get(node.task_type ?? "")?.input_schema;
  if (!node.inputs) return own;
  const declared = Object.fromEntries(node.inputs.map(({ name, schema = {} }) => [name, schema]));
  return { type: "object", ...own, properties: { ...declared, ...(own?.properties as JsonObject) } };
}

/** What a node is given: a form from its executor's schema, or from its sub-workflow's. */
export function PayloadSection({ node, label, ...payload }: ControlProps): ReactNode {
  const texts = useTexts();
  const { definition, catalogue, problems } = useEditor();
  const describe = useErrorTexts();
  const incoming = graphOf(definition).byId.get(node.id)?.incoming ?? [];
  const feeds = incoming.flatMap(({ edge }) =>
    edge.target_handle ? [[edge.target_handle, `${edge.source_node_id}.${edge.source_handle}`]] : [],
  );

  // The form starts again when its schema is another object, so it is made from text.
  const json = JSON.stringify([schemaOf(node, catalogue) ?? {}, feeds]);
  const schema = useMemo(() => {
    const [copy, sources] = JSON.parse(json) as [JsonObject, [string, string][]];
    for (const [name, source] of sources) {
      const property = getOwn(getOwn(copy, "properties"), name);
      if (isObject(property)) property.description = texts.fedBy(source);
      if (Array.isArray(copy.required)) copy.required = copy.required.filter((each) => each !== name);
    }
    return copy;
  }, [json, texts]);

  const findings = (problems.byNode.get(node.id) ?? []).filter((finding) => isShownInForm(finding, node, catalogue));
  const shown = findings.flatMap(({ code, path, message }) => {
    if (code !== "port_unconnected")
      return {
        path: path.slice(3),
        message: describe({ code, message: message.replace(`Node ${JSON.stringify(node.id)}: `, "") }),
      };
    const missing = nodePorts(node, "inputs", catalogue).filter(({ name }) =>
      message.includes(`input ${JSON.stringify(name)}`),
    );
    return missing.map(({ name }) => ({ path: [name], message: texts.missing }));
  });
  return <TemplateSection {...payload} title={label} schema={schema} owner={node.task_type} problems={shown} />;
}
