import type { Json, JsonObject } from "@fredica/core";
import { parseJson } from "@fredica/core/internal";
import type { Notes } from "./notes";
import type { Port } from "./ports";
import { joinTemplate, type Placeholder } from "./template-text";

/** A graph's node, as a binding sees it. */
export interface Source {
  path: string;
  inputs: Port[];
  outputs: Port[];
  params: JsonObject;
}

export interface BindingContext {
  notes: Notes;
  /** From the graph's model names to the host's model ids. */
  models: ReadonlyMap<string, string>;
  /** The placeholder for what arrives at an input port. */
  read(port: Port): Placeholder;
}

/** How a task type takes a node's ports and parameters. */
export interface Binding {
  /** The field of the task's result that an output port stands for, if any. */
  outputField(port: Port, node: Source): string | undefined;
  /** The payload, and the ports that go into a field of it as they are. Other ports are `read`, or dropped. */
  payload(node: Source, context: BindingContext): { template: JsonObject; fields: Map<Port, string> };
}

const CHAT_PARAMS = {
  temperature: ["temperature"],
  max_tokens: ["max_tokens", "maxTokens"],
  system_prompt: ["system_prompt", "systemPrompt", "systemTemplate"],
  user_prompt: ["user_prompt", "userPrompt", "prompt", "template"],
};
const NUMBER_FIELDS = ["temperature", "max_tokens"];
const IMAGE_PARAMS = { prompt: ["prompt", "template"], size: ["size"], quality: ["quality"] };

const isData = ({ holds }: Port) => holds === "text" || holds === "data";

/** One text output is the answer itself. Anything more is asked for as JSON. */
function answersInText({ outputs }: Source): boolean {
  const data = outputs.filter(isData);
  return data.length <= 1 && data.every(({ holds }) => holds === "text");
}

const llmCall: Binding = {
  outputField: (port, node) => (!isData(port) ? undefined : answersInText(node) ? "text" : port.name),
  payload(node, context) {
    const { template, fields } = bindPrompt(node, CHAT_PARAMS, "user_prompt", context);
    const [image, ...moreImages] = node.inputs.filter(({ holds }) => holds === "image");
    if (image && moreImages.length === 0) fields.set(image, "images");
    else if (image) {
      // A list has no way to leave one out.
      for (const port of [image, ...moreImages]) port.required = true;
      template.images = [image, ...moreImages].map((port) => context.read(port).placeholder);
    }
    if (!answersInText(node)) {
      const data = node.outputs.filter(isData);
      const properties = Object.fromEntries(data.map(({ name, schema }) => [name, schema]));
      template.json_schema = asText({ type: "object", properties, required: Object.keys(properties) });
    }
    if (![...CHAT_PARAMS.system_prompt, ...CHAT_PARAMS.user_prompt].some((name) => node.params[name])) {
      context.notes.add(
        "no_instructions",
        node.path,
        "The graph has no prompt for this node. Give it a system_prompt.",
      );
    }
    return { template, fields };
  },
};

const imageGenerate: Binding = {
  outputField: ({ holds }) => (holds === "image" ? "image" : undefined),
  payload: (node, context) => bindPrompt(node, IMAGE_PARAMS, "prompt", context),
};

const byName: Binding = {
  outputField: ({ name }) => name,
  payload: ({ inputs, params }) => ({
    template: asText(params) as JsonObject,
    fields: new Map(inputs.map((port) => [port, port.name])),
  }),
};

export function bindingFor(taskType: string): Binding {
  return taskType === "LLM_CALL" ? llmCall : taskType === "IMAGE_GENERATE" ? imageGenerate : byName;
}

/** Carries the known parameters over, and has every text or data input reach the model. */
function bindPrompt(node: Source, aliases: Record<string, string[]>, promptField: string, context: BindingContext) {
  const { params } = node;
  const path = `${node.path}.data.nodeParam`;
  const template: JsonObject = {};
  const fields = new Map<Port, string>();
  const unused = new Set(node.inputs.filter(isData));

  const modelId = context.models.get(String(params.model));
  if (modelId) template.model_id = modelId;
  else if (params.model != null) {
    const message = `${JSON.stringify(params.model)} is not in \`models\`, so the node uses the host's default model.`;
    context.notes.add("unknown_model", `${path}.model`, message);
  }

  const variable = (name: string, param: string): string | Placeholder => {
    const port = node.inputs.find((input) => input.name === name.trim() && isData(input));
    if (port) unused.delete(port);
    else
      context.notes.add("unknown_variable", `${path}.${param}`, `{{${name}}} names no text input, and stays as text.`);
    return port ? context.read(port) : `{{${name}}}`;
  };

  const carried = ["model"];
  let prompt: (string | Placeholder)[] = [];
  for (const [field, names] of Object.entries(aliases)) {
    const param = names.find((name) => params[name] != null && params[name] !== "");
    if (!param) continue;
    carried.push(param);
    const value = params[param] as Json;
    if (!field.endsWith("prompt") || typeof value !== "string") {
      // A form's number fields are often saved as text.
      const typed = typeof value === "string" && NUMBER_FIELDS.includes(field) ? parseJson(value) : undefined;
      template[field] = asText(typed ?? value);
      continue;
    }
    const pieces = value.split(/\{\{([^{}]+)\}\}/).map((piece, at) => (at % 2 ? variable(piece, param) : piece));
    if (field === promptField) prompt = pieces;
    else template[field] = joinTemplate(pieces);
  }
  context.notes.dropOthers(params, carried, path);

  const [only] = unused;
  if (prompt.length === 0 && unused.size === 1 && only?.holds === "text") fields.set(only, promptField);
  else {
    for (const port of unused) prompt.push(`${prompt.length > 0 ? "\n\n" : ""}${port.name}: `, context.read(port));
    if (prompt.length > 0) template[promptField] = joinTemplate(prompt);
  }
  return { template, fields };
}

/** The template that renders as this very value. */
function asText(value: Json): Json {
  return JSON.parse(JSON.stringify(value), (_key, part) => (typeof part === "string" ? joinTemplate([part]) : part));
}
