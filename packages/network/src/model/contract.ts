import {
  type Definition,
  getOwn,
  isObject,
  type Json,
  type JsonObject,
  type JsonSchema,
  schemaOfPorts,
  splitPlaceholders,
  type TaskType,
} from "@fredica/core/model";

/** What a workflow takes and gives, as far as can be known before it runs. */
export interface Contract {
  workflow_def_id: string;
  version: number;
  name: string;
  input_schema: JsonSchema | null;
  /** Worked out from its `output` template. `{}` stands for a part that could be anything. Null if it has no `output`. */
  output_schema: JsonObject | null;
  guarded: boolean;
}

const ANYTHING: JsonObject = {};
/** MERGE nodes may read each other to any depth and width, and a hint is not worth following them all. */
const MOST_MERGES = 100;

export function contractOf(definition: Definition, taskTypes: readonly TaskType[]): Contract {
  const { id, version, name, input_schema = null, output = null, guarded = false } = definition;
  const output_schema = output === null ? null : new Inference(definition, taskTypes).ofTemplate(output);
  return { workflow_def_id: id, version, name, input_schema, output_schema, guarded };
}

class Inference {
  private mergesFollowed = 0;

  constructor(
    private readonly definition: Definition,
    private readonly taskTypes: readonly TaskType[],
  ) {}

  ofTemplate(template: Json): JsonObject {
    if (Array.isArray(template)) return { type: "array" };
    if (isObject(template)) {
      const fields = Object.entries(template).map(([name, field]) => [name, this.ofTemplate(field)]);
      return { type: "object", properties: Object.fromEntries(fields), additionalProperties: false };
    }
    if (typeof template !== "string") return ofLiteral(template);

    const [only, ...more] = splitPlaceholders(template);
    if (only === undefined || more.length > 0) return { type: "string" };
    if (typeof only === "string") return ofLiteral(only);
    const options = only.references.map(({ namespace, path }) => this.ofReference(namespace, path));
    if (only.literal !== undefined) options.push(ofLiteral(only.literal));
    if (options.includes(ANYTHING)) return ANYTHING;
    return options.length === 1 ? (options[0] as JsonObject) : { anyOf: options };
  }

  private ofReference(namespace: string, path: readonly string[]): JsonObject {
    if (namespace === "inputs") return schemaAt(this.definition.input_schema, path);
    if (namespace !== "context" || path[0] === undefined) return ANYTHING;
    return schemaAt(this.ofResult(path[0]), path.slice(1));
  }

  private ofResult(nodeId: string): Json | undefined {
    const node = this.definition.nodes.find(({ id }) => id === nodeId);
    if (node && "for_each" in node && node.for_each !== undefined) return { type: "array" };
    switch (node?.type) {
      case "MERGE":
        return ++this.mergesFollowed > MOST_MERGES ? undefined : this.ofTemplate(node.payload_tpl ?? {});
      case "WAIT":
        return node.signal_schema;
      case "TASK":
        return node.outputs
          ? schemaOfPorts(node.outputs)
          : this.taskTypes.find(({ type }) => type === node.task_type)?.output_schema;
      default:
        return undefined;
    }
  }
}

function ofLiteral(value: Json): JsonObject {
  if (Array.isArray(value)) return { type: "array" };
  if (isObject(value)) return { type: "object" };
  return { type: value === null ? "null" : typeof value, const: value };
}

function schemaAt(root: Json | undefined, path: readonly string[]): JsonObject {
  const schema = path.reduce((outer, key) => getOwn(getOwn(outer, "properties"), key), root);
  return isObject(schema) && Object.keys(schema).length > 0 ? schema : ANYTHING;
}
