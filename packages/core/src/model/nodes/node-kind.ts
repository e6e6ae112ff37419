import type * as z from "zod";
import type { Json, JsonSchema } from "../json";
import type { Ports } from "../ports";
import type { CheckableTaskType, PayloadProblem } from "../task-type";

/** A node less its broken fields, as validation must go on past them. */
export type Draft<Node extends { id: string; type: string }> = Pick<Node, "id" | "type"> & Partial<Node>;

/** What is known of the world around a workflow. Without a part, what needs it is not checked. */
export interface Surroundings {
  readonly taskTypes?: ReadonlyMap<string, CheckableTaskType> | undefined;
  readonly findSubWorkflow?: ((id: string) => { input_schema?: JsonSchema; output?: Json } | undefined) | undefined;
}

/** All that validation and editors need to know of one kind of node. Without `inputs` or `outputs`, any port is allowed. */
export interface NodeKind<Node> {
  readonly schema: z.ZodObject;
  /** The template whose fields edges between ports can fill. */
  readonly payloadField?: "payload_tpl" | "input_mapping";
  /** It chooses among its outgoing edges, which each need a `condition_key`. */
  readonly choosesEdges?: boolean;
  /** It is meant to stand where branches meet, so it need not state its `join`. */
  readonly joinsBranches?: boolean;
  /** It hands its payload to an executor, so it may read secrets, and must have each required input. */
  readonly callsExecutor?: boolean;
  /** Its faults beyond what `schema` finds, by field. Each completes a sentence that starts with the field's name. */
  faults?(node: Node): Iterable<[field: string, fault: string]>;
  /** What is wrong with it in these surroundings. Each path starts at the node, and each message is whole. */
  problems?(node: Node, surroundings: Surroundings): Iterable<PayloadProblem>;
  inputs?(node: Node, surroundings: Surroundings): Ports;
  outputs?(node: Node, surroundings: Surroundings): Ports;
  /** What is known of its result before it runs. */
  result(node: Node, surroundings: Surroundings): JsonSchema | undefined;
}
