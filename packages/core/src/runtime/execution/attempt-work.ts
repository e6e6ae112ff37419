import pLimit from "p-limit";
import type { Condition } from "../../model/condition";
import type { Definition } from "../../model/definition";
import { FredicaError, permanentFailure, TaskError } from "../../model/errors";
import type { FrozenJson } from "../../model/frozen-json";
import type { Success } from "../../scheduler/attempts";
import { NodeScope } from "../../scheduler/node-scope";
import { chooseBranches, conditionScope } from "../../scheduler/nodes/condition";
import { freezePayload, freezeResult } from "../../scheduler/payload";
import type { RunNode } from "../../scheduler/run-node";
import type { RunState } from "../../scheduler/run-state";
import { NO_DETAIL, type Step } from "../../scheduler/step";
import type { ConditionEvaluator, ConditionValue } from "../ports/condition-evaluator";
import type { Executor } from "../ports/executor";
import type { Settings } from "../ports/settings";
import { isSimulated, standInFor } from "./dry-run";
import type { LedgerParts } from "./effect-ledger";
import { applySchema, checkPorts } from "./fit";
import { AttemptContext, type TaskHost } from "./task-context";

/** Conditions that read more characters than this take turns, as each has a copy of what it reads. */
const LARGE_SCOPE = 1024 * 1024;
const largeConditions = pLimit(1);

/** The attempt that the work is done for. */
export interface WorkHost extends TaskHost {
  readonly state: RunState;
  readonly node: RunNode;
  readonly parts: LedgerParts & { readonly settings: Settings; readonly conditions: ConditionEvaluator };
  readSecret(name: string, isAskedByTenant?: boolean): Promise<string | undefined>;
  report(change: (step: Step, node: RunNode) => unknown): void;
}

export async function runTask(attempt: WorkHost, own: Executor): Promise<Success> {
  const { state, node, parts } = attempt;
  const standIn = isSimulated(own, state, node) ? standInFor(own, state, node) : undefined;
  const { spec } = node;
  const { limits } = parts.settings.host;
  const payload = spec.secretNames.length > 0 ? await payloadWithSecrets(attempt) : (node.input as FrozenJson);
  if (spec.definition.inputs) checkPorts(spec, "inputs", payload, attempt.mask);

  const executor = standIn?.executor ?? own;
  const { type, input, output } = executor;
  const parsed = input ? await applySchema(input, payload.copy(), "inputs", type) : payload.copy();
  if (attempt.isOver) throw attempt.signal.reason;
  const returned = await executor.run(parsed, new AttemptContext(attempt, limits));
  const given = output ? await applySchema(output, returned, "outputs", type) : returned;

  const result = freezeResult(() => given, limits);
  if (spec.definition.outputs && !standIn) checkPorts(spec, "outputs", result, attempt.mask);
  return { kind: "result", result: attempt.mask ? attempt.mask.json(result) : result, simulated: standIn?.simulated };
}

async function payloadWithSecrets(attempt: WorkHost): Promise<FrozenJson> {
  const secrets = new Map<string, string>();
  // A fork's tasks are locked, so they are the host's as much as a built-in workflow's are.
  const { source_type } = attempt.node.frame.plan.definition as Definition;
  const isTenants = attempt.header.tenant_id !== null && source_type === "user";
  for (const name of attempt.node.spec.secretNames) {
    // Whoever writes a workflow chooses where its payloads go, so it cannot read the secrets that executors keep.
    const secret = name.includes("/") ? undefined : await attempt.readSecret(name, isTenants);
    if (secret !== undefined) secrets.set(name, secret);
  }
  let payload: FrozenJson;
  try {
    payload = freezePayload(attempt.node, scopeOf(attempt, secrets));
  } catch (error) {
    if (!(error instanceof FredicaError || error instanceof TaskError)) throw error;
    const mayBeWithheld = isTenants && secrets.size < attempt.node.spec.secretNames.length;
    const hint = " A tenant's workflow reads its stored secrets, and those that a `secrets` function gives it.";
    throw permanentFailure(error.code, error.message + (mayBeWithheld ? hint : ""));
  }
  const masked = attempt.mask?.json(payload) ?? payload;
  attempt.report(
    (step, node) => masked.text !== node.input?.text && step.record("node.prepared", node, NO_DETAIL, masked),
  );
  return payload;
}

export async function runCondition(attempt: WorkHost): Promise<Success> {
  const condition = attempt.node.spec.condition as Condition;
  const evaluateUpTo = (size: number): Promise<ConditionValue> | undefined => {
    const request = { expression: condition.expression, scope: conditionScope(condition, scopeOf(attempt)) };
    return request.scope.length > size ? undefined : attempt.parts.conditions.evaluate(request, attempt.signal);
  };
  const inTurn = (): Promise<ConditionValue> => evaluateUpTo(Number.POSITIVE_INFINITY) as Promise<ConditionValue>;
  const value = await (evaluateUpTo(LARGE_SCOPE) ?? largeConditions(inTurn));
  return { kind: "result", result: chooseBranches(attempt.node.spec, value) };
}

function scopeOf({ state, parts, node }: WorkHost, secrets?: ReadonlyMap<string, string>): NodeScope {
  return new NodeScope(state, parts.settings.host, node.frame, node, secrets);
}
