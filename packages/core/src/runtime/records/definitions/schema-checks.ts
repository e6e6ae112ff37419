import { messageOf } from "../../../model/errors";
import { formatPath, getOwn, isObject, type Json, type JsonPath, type JsonSchema, listAt } from "../../../model/json";
import type { Problem } from "../../../model/validation/problems";
import { eachInTurn, type Work } from "../../../model/work";
import { type Clock, finishInSlices } from "../../ports/clock";
import { loadSchemaCompiler } from "../json-schema/json-schema";
import type { SchemaCheck } from "../json-schema/problems";

export interface SchemaChecks {
  /** It fills in defaults. */
  readonly checkInputs: SchemaCheck | undefined;
  /** For the schemas of ports and signals. */
  readonly portChecks: ReadonlyMap<JsonSchema, SchemaCheck>;
  /** One for each schema that cannot be used. */
  readonly errors: readonly Problem[];
}

interface PlacedSchema {
  readonly schema: JsonSchema;
  readonly path: JsonPath;
  readonly nodeId: Json | undefined;
}

/** Compiles every JSON Schema that a definition holds. It takes a broken definition too. */
export async function compileSchemasOf(definition: object, clock: Clock): Promise<SchemaChecks> {
  const checks = { checkInputs: undefined as SchemaCheck | undefined, portChecks: new Map(), errors: [] as Problem[] };
  const found = await finishInSlices(schemasIn(definition as Json), clock);
  if (found.length === 0) return checks;
  const compile = await loadSchemaCompiler();

  // One schema can take milliseconds, so a pause is offered after each.
  function* compileEach(): Work {
    for (const { schema, path, nodeId } of found) {
      yield;
      try {
        if (path[0] === "input_schema") checks.checkInputs = compile(schema, { applyDefaults: true });
        else checks.portChecks.set(schema, compile(schema));
      } catch (error) {
        const message = `${formatPath(path)}: ${messageOf(error)}`;
        checks.errors.push({
          code: "invalid_field",
          message,
          ...(typeof nodeId === "string" && { node_id: nodeId }),
          path,
        });
      }
    }
  }
  await finishInSlices(compileEach(), clock);
  return checks;
}

function* schemasIn(definition: Json): Work<PlacedSchema[]> {
  const found: PlacedSchema[] = [];
  const note = (schema: Json | undefined, path: JsonPath, node?: Json): void => {
    if (isObject(schema) || typeof schema === "boolean") found.push({ schema, path, nodeId: getOwn(node, "id") });
  };
  note(getOwn(definition, "input_schema"), ["input_schema"]);
  yield* eachInTurn(listAt(definition, "nodes"), (node, position) => {
    note(getOwn(node, "signal_schema"), ["nodes", position, "signal_schema"], node);
    for (const side of ["inputs", "outputs"]) {
      listAt(node, side).forEach((port, index) => {
        note(getOwn(port, "schema"), ["nodes", position, side, index, "schema"], node);
      });
    }
  });
  return found;
}
