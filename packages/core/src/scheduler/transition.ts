import type { DefinitionContent, DefinitionInput } from "../model/definition";
import { FrozenJson } from "../model/frozen-json";
import { Graph } from "../model/graph";
import type { JsonObject } from "../model/json";
import { DEFAULT_LIMITS } from "../model/limits";
import { readDefinition } from "../model/validation/validate";
import { finishNow } from "../model/work";
import { advance } from "./advance";
import { compilePlan } from "./compile-plan";
import type { HostValues } from "./node-scope";
import type { Plan } from "./plan";
import { type Change, type RunHeader, RunState } from "./run-state";
import { NO_DETAIL, Step } from "./step";

const NO_HOST: HostValues = { paths: {}, config: {}, limits: DEFAULT_LIMITS };

/** Plans a valid workflow, with its sub-workflows' plans by id. Only an engine checks values against JSON Schemas. */
export function planOf(workflow: DefinitionInput, children: Record<string, Plan> = {}): Plan {
  const definition = readDefinition(workflow, DEFAULT_LIMITS) as DefinitionContent;
  const parts = { key: "", children: new Map(Object.entries(children)), checkInputs: undefined, portChecks: new Map() };
  return finishNow(compilePlan(definition, new Graph(definition.nodes, definition.edges), parts));
}

/** A run that has started, and has made no move. */
export function newRun(plan: Plan, inputs: JsonObject = {}): RunState {
  const header = { id: "", priority: 0, start_node_id: null, target_node_id: null } as RunHeader;
  const state = new RunState(header, plan);
  const given = new FrozenJson(JSON.stringify({ inputs, material: null }));
  new Step(state, NO_HOST, 0).record("run.started", state.root, NO_DETAIL, given);
  return state;
}

/** Carries out an order and every move that follows. Gives the events, which the state has taken already. */
export function transition(state: RunState, nowMs: number, order?: (step: Step) => void, host = NO_HOST): Change[] {
  const step = new Step(state, host, nowMs);
  order?.(step);
  advance(step, { allowsMove: () => true });
  return step.finish();
}
