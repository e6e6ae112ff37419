import type { DefinitionContent } from "../definition";
import { FredicaError } from "../errors";
import { describeValue } from "../field-issues";
import { type FreezeRules, type FrozenJson, freeze } from "../frozen-json";
import { Graph, type Vertex } from "../graph";
import { isObject, type Json, type JsonObject, listAt } from "../json";
import { DEFAULT_LIMITS, type Limits } from "../limits";
import { normalizeDefinition } from "../normalize";
import type { CheckableTaskType } from "../task-type";
import { finishNow, type Work } from "../work";
import { checkFields } from "./fields";
import { checkJoins } from "./joins";
import { PortCheck } from "./ports";
import { type Problem, Problems, type ValidationResult } from "./problems";
import { checkReferences } from "./references";
import { checkSlotContract } from "./slot-contract";
import { checkSize, checkSlots, type FindSubWorkflow } from "./slots";
import { checkStructure } from "./structure";

export interface ValidationOptions {
  /** The task types that exist. Without them, any is accepted. */
  taskTypes?: Iterable<CheckableTaskType>;
  /** Finds a slot's sub-workflow. Without it, slots are not followed. */
  findSubWorkflow?: FindSubWorkflow;
  limits?: Partial<Limits>;
}

const DEFINITION: FreezeRules = {
  subject: "The workflow",
  sizeLimit: "definitionBytes",
  invalidCode: "invalid_definition",
};

/** Reports every problem of a definition at once. It takes any value, and never throws for a bad one. */
export function validateDefinition(input: unknown, options: ValidationOptions = {}): ValidationResult {
  try {
    const limits = { ...DEFAULT_LIMITS, ...options.limits };
    const definition = readDefinition(input, limits);
    const { errors, warnings } = finishNow(checkDefinition(definition, { ...options, limits }));
    return { errors, warnings };
  } catch (error) {
    return refusalAsResult(error);
  }
}

/** Turns what `readDefinition` and `checkDefinition` throw into a result. */
export function refusalAsResult(error: unknown): ValidationResult {
  if (!(error instanceof FredicaError) || !["invalid_definition", "limit_exceeded"].includes(error.code)) throw error;
  const errors = error.details.errors as Problem[] | undefined;
  return { errors: errors ?? [{ code: error.code, message: error.message, path: [] }], warnings: [] };
}

export function invalidDefinition(errors: readonly Problem[], subject = "The workflow"): FredicaError {
  const shown = errors.slice(0, 5).map(({ message }) => `\n- ${message}`);
  if (errors.length > 5) shown.push(`\n- and ${errors.length - 5} more, in details.errors.`);
  const count = errors.length === 1 ? "an error" : `${errors.length} errors`;
  return new FredicaError("invalid_definition", `${subject} has ${count}:${shown.join("")}`, { errors });
}

/** Throws if a definition, or a part of one, is past a limit or is no JSON object. */
export function freezeDefinition(input: unknown, limits: Limits): FrozenJson {
  const unreadable = (message: string): FredicaError =>
    invalidDefinition([{ code: "invalid_field", message, path: [] }]);
  const notAnObject = (value: unknown): FredicaError =>
    unreadable(`A workflow must be an object with a name and nodes, not ${describeValue(value)}.`);
  if (!isObject(input)) throw notAnObject(input);
  checkSize(listAt(input, "nodes").length, listAt(input, "edges").length, limits);
  let frozen: FrozenJson;
  try {
    frozen = freeze(input, DEFINITION, limits);
  } catch (error) {
    throw error instanceof FredicaError && error.code === "invalid_definition" ? unreadable(error.message) : error;
  }
  // Its `toJSON` may give anything, as a date's does.
  if (!frozen.text.startsWith("{")) throw notAnObject(frozen.value);
  return frozen;
}

/** A private copy of a definition in its stored form. */
export function readDefinition(input: unknown, limits: Limits): JsonObject {
  return finishNow(toStoredForm(freezeDefinition(input, limits).copy() as JsonObject, limits));
}

/** Changes a private copy that is within the limits. */
export function toStoredForm(definition: JsonObject, limits: Limits): Work<JsonObject> {
  // A template that was given as JSON text gets its depth only now, three levels down in the definition.
  return normalizeDefinition(definition, (template: Json): Json => {
    if (typeof template === "object") freezeDefinition({ nodes: [[template]] }, limits);
    return template;
  });
}

/** Checks a definition in its stored form. Throws `limit_exceeded` if its slots expand past a limit. */
export function* checkDefinition(
  definition: JsonObject,
  options: ValidationOptions & { limits: Limits },
): Work<ValidationResult & { graph: Graph }> {
  const problems = new Problems();
  const parts = yield* checkFields(definition, problems);
  const graph = yield* Graph.build(parts.nodes, parts.edges);
  const { findSubWorkflow, limits } = options;
  const taskTypes = options.taskTypes && new Map([...options.taskTypes].map((taskType) => [taskType.type, taskType]));
  const childOf = ({ node }: Vertex): DefinitionContent | undefined =>
    node.sub_def_id === undefined ? undefined : findSubWorkflow?.(node.sub_def_id);

  yield* checkStructure(parts, graph, problems);
  if (findSubWorkflow) checkSlots(parts.id, graph, findSubWorkflow, limits, problems);
  yield* new PortCheck(parts.input_schema, { taskTypes, findSubWorkflow }, problems).run(graph);
  for (const vertex of graph.vertices) {
    const child = childOf(vertex);
    if (child) checkSlotContract(vertex, child, { taskTypes, findSubWorkflow }, problems);
  }
  yield* checkReferences(parts, graph, childOf, problems);
  yield* checkJoins(graph, problems);
  return { errors: problems.errors, warnings: problems.warnings, graph };
}
