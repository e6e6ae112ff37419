import type { DefinitionContent } from "../../model/definition";
import { messageOf } from "../../model/errors";
import { formatPath, getOwn, isObject, type Json, type JsonObject, type JsonSchema } from "../../model/json";
import type { Limits } from "../../model/limits";
import type { Place, Problem, ValidationResult } from "../../model/validation/problems";
import type { FindSubWorkflow } from "../../model/validation/slots";
import { checkDefinition } from "../../model/validation/validate";
import { type Clock, finishInSlices } from "../clock";
import { compileJsonSchema } from "../json-schema";
import type { TaskCatalog } from "../task-catalog";
import { nodeFieldValues } from "./library";

/** Validation with what only an engine has: its task types, and a compiler for JSON Schemas. */
export class Checker {
  constructor(
    private readonly catalog: TaskCatalog,
    private readonly limits: Limits,
    private readonly clock: Clock,
  ) {}

  async check(id: string | undefined, content: object, findSubWorkflow?: FindSubWorkflow): Promise<ValidationResult> {
    const definition = (id === undefined ? content : { ...content, id }) as JsonObject;
    const taskTypes = await this.catalog.covering(nodeFieldValues(definition, "task_type"));
    const { errors, warnings } = await finishInSlices(
      checkDefinition(definition, { taskTypes, findSubWorkflow, limits: this.limits }),
      this.clock,
    );
    return { errors: errors.concat(await schemaErrors(definition)), warnings };
  }
}

async function schemaErrors(definition: JsonObject): Promise<Problem[]> {
  const errors: Problem[] = [];
  for (const { schema, place } of schemasIn(definition)) {
    await compileJsonSchema(schema).catch((error: unknown) => {
      errors.push({ code: "invalid_field", message: `${formatPath(place.path)}: ${messageOf(error)}`, ...place });
    });
  }
  return errors;
}

/** Every JSON Schema that a definition holds. It takes a broken definition too. */
export function* schemasIn(definition: JsonObject | DefinitionContent): Iterable<{ schema: JsonSchema; place: Place }> {
  const isSchema = (value: Json | undefined): value is JsonSchema => isObject(value) || typeof value === "boolean";
  const entriesOf = (list: Json | undefined): Iterable<[number, Json]> => (Array.isArray(list) ? list.entries() : []);

  if (isSchema(definition.input_schema)) yield { schema: definition.input_schema, place: { path: ["input_schema"] } };
  for (const [position, node] of entriesOf(definition.nodes as Json)) {
    const id = getOwn(node, "id");
    const owner = typeof id === "string" && { node_id: id };
    const signal = getOwn(node, "signal_schema");
    if (isSchema(signal)) yield { schema: signal, place: { ...owner, path: ["nodes", position, "signal_schema"] } };
    for (const side of ["inputs", "outputs"]) {
      for (const [index, port] of entriesOf(getOwn(node, side))) {
        const schema = getOwn(port, "schema");
        const path = ["nodes", position, side, index, "schema"];
        if (isSchema(schema)) yield { schema, place: { ...owner, path } };
      }
    }
  }
}
