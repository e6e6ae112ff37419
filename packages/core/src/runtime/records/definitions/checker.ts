import { edgeSchema } from "../../../model/definition";
import { precompile } from "../../../model/field-issues";
import type { Graph } from "../../../model/graph";
import { type JsonObject, listAt } from "../../../model/json";
import type { Limits } from "../../../model/limits";
import { nodeSchema } from "../../../model/nodes/index";
import type { ValidationResult } from "../../../model/validation/problems";
import type { FindSubWorkflow } from "../../../model/validation/slots";
import { checkDefinition } from "../../../model/validation/validate";
import type { Work } from "../../../model/work";
import { type Clock, finishInSlices } from "../../ports/clock";
import type { TaskCatalog } from "../task-catalog";
import { nodeFieldValues } from "./library";
import { compileSchemasOf, type SchemaChecks } from "./schema-checks";

/** From this size, compiling the schemas of nodes and edges saves more than it costs. */
const MANY_NODES = 2000;

/** What checking a definition builds, and its plan needs too. */
export interface Groundwork {
  readonly graph: Graph;
  readonly schemas: SchemaChecks;
}

export type Verdict = ValidationResult & { readonly groundwork: Groundwork };

/** Validation with what only an engine has: its task types, and a compiler for JSON Schemas. */
export class Checker {
  constructor(
    private readonly catalog: TaskCatalog,
    private readonly limits: Limits,
    private readonly clock: Clock,
  ) {}

  async check(id: string | undefined, content: object, findSubWorkflow?: FindSubWorkflow): Promise<Verdict> {
    const definition = (id === undefined ? content : { ...content, id }) as JsonObject;
    if (listAt(definition, "nodes").length >= MANY_NODES) await finishInSlices(precompileShapes(), this.clock);
    const taskTypes = await this.catalog.covering(nodeFieldValues(definition, "task_type"));
    const { errors, warnings, graph } = await finishInSlices(
      checkDefinition(definition, { taskTypes, findSubWorkflow, limits: this.limits }),
      this.clock,
    );
    const schemas = await compileSchemasOf(definition, this.clock);
    return { errors: errors.concat(schemas.errors), warnings, groundwork: { graph, schemas } };
  }
}

function* precompileShapes(): Work {
  for (const schema of [edgeSchema, ...nodeSchema.options]) {
    precompile(schema);
    yield;
  }
}
