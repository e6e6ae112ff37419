import { isDeepStrictEqual } from "node:util";
import { hasEnded, type Run } from "@fredica/core";
import { getOwn } from "@fredica/core/internal";
import { differences, type Invariants, observe, type RunEvidence } from "../audit/evidence";
import { isWithin, relatives } from "../workflows/workflow";
import type { Aftermath } from "./aftermath";
import type { Exchange } from "./client";
import { SCHEDULE_INVARIANTS } from "./schedule-invariants";
import { isDeletionDue, VERSION_INVARIANTS } from "./version-invariants";

function resumesOf({ runs }: Aftermath, id: string | undefined): RunEvidence[] {
  return [...runs.values()].filter(({ source }) => source?.isResumed && source.evidence.run.id === id);
}

/** A start from a run carries on the last run of its line, which may have been started from the same run. */
function mayBeCarriedOn({ runs }: Aftermath, id: string | undefined, own: readonly string[]): boolean {
  const lineOf = (last: string | null | undefined): string[] =>
    last ? [...lineOf(runs.get(last)?.run.from_run_id), last] : [];
  const line = lineOf(id);
  return [...runs.keys()].some((other) => ![...line, ...own].includes(other) && lineOf(other)[0] === line[0]);
}

const isFitting = ({ signal }: Exchange): boolean => Number.isInteger(signal?.value.value);

/** No two answers that fit have the same value. */
function isTaken({ runs }: Aftermath, { signal }: Exchange): boolean {
  const record = runs.get(signal?.run_id ?? "")?.run.nodes.find(({ node_def_id }) => node_def_id === signal?.node_id);
  return isDeepStrictEqual(record?.result, signal?.value);
}

function isRefusalDue(aftermath: Aftermath, exchange: Exchange, code: string): boolean {
  const source = aftermath.runs.get(exchange.runId ?? "");
  const startNode = exchange.kind === "resume" ? source?.run.start_node_id : exchange.startNode;
  if (code === "run_not_found") {
    // A request that is sent again may find that the run which it made has been pruned.
    const made = [...aftermath.runs.values()].filter(({ run }) => run.material_id === exchange.label);
    const resumed = exchange.kind === "resume" ? resumesOf(aftermath, exchange.runId) : [];
    return [source, ...made, ...resumed].some((it) => it && aftermath.pruned.has(it.run.id));
  }
  if (exchange.kind === "start" && isDeletionDue(aftermath, code, exchange.sentMs, exchange.endedMs)) return true;
  if (exchange.signal) {
    if (code === "invalid_signal") return !isFitting(exchange);
    return code === "signal_conflict" && !isTaken(aftermath, exchange);
  }
  if (code === "invalid_request" && exchange.kind === "start" && source?.run.dry_run && !exchange.mocks) return true;
  // What the person found out was overtaken by the effect's own end.
  if (
    code === "invalid_request" &&
    exchange.settle?.length &&
    source &&
    lineOf(source).some((id) => aftermath.heardLate.has(id))
  ) {
    return true;
  }
  if (code === "already_resumed") {
    // A start that is refused while a later run is active may be taken when it is sent again. A resume may not.
    const own = exchange.hasRequestId ? exchange.answers.map(({ id }) => id) : [];
    return (exchange.kind === "start" || own.length === 0) && mayBeCarriedOn(aftermath, exchange.runId, own);
  }
  if (!source || !startNode) return false;
  const { definition } = source.workflow;
  const afresh = relatives(definition, startNode, "descendants");
  if (code === "invalid_request") return exchange.target !== undefined && !afresh.has(exchange.target);
  const { nodes } = observe(source);
  if (code === "not_approved") {
    const before = [...relatives(definition, startNode, "ancestors")];
    return [...nodes].some(
      ([path, { error, result }]) =>
        (error?.code === "wait_timeout" || getOwn(result, "approved") === false) &&
        before.some((id) => isWithin(path, id)),
    );
  }
  return (
    code === "start_context_missing" && definition.nodes.some(({ id }) => !afresh.has(id) && !nodes.get(id)?.isSettled)
  );
}

/** The ids of the runs that a run resumes, from the first, and its own. */
function lineOf({ run, source }: RunEvidence): string[] {
  return [...(source?.isResumed ? lineOf(source.evidence) : []), run.id];
}

const withoutOutsideFacts = (run: Run): object => ({
  ...run,
  usage: null,
  nodes: run.nodes.map((node) => ({ ...node, usage: null, effects: null })),
});

export const HISTORY_INVARIANTS: Invariants<Aftermath> = {
  *"a tenant sees nothing of another's"({ tenantId, summaries, exchanges }) {
    for (const { tenant_id, material_id } of [...summaries, ...exchanges.flatMap(({ answers }) => answers)]) {
      if (tenant_id !== tenantId) yield `${tenantId} was given ${tenant_id}'s run of ${material_id}`;
    }
  },

  *"an acknowledged start or cancel stands"({ runs, exchanges }) {
    for (const { kind, label, answers } of exchanges) {
      for (const { id, status } of answers) {
        const stored = runs.get(id)?.run.status;
        if (!stored) yield `the run of ${label} is gone`;
        else if (kind === "cancel" || hasEnded(status)) yield* differences(`the status after ${label}`, stored, status);
      }
    }
  },

  *"an approval's result is the one answer that was acknowledged"(aftermath) {
    const signals = aftermath.exchanges.filter(({ signal }) => signal);
    const taken = signals.filter((exchange) => isFitting(exchange) && isTaken(aftermath, exchange));
    for (const exchange of signals) {
      if (exchange.answers.length > 0 && !taken.includes(exchange)) yield `${exchange.label} was acknowledged in vain`;
    }
    for (const [id, evidence] of aftermath.runs) {
      for (const [path, { status, events }] of observe(evidence).nodes) {
        const isAnswered = status === "completed" && events.some((it) => it.type === "node.waiting" && it.asks);
        const hasAnswer = taken.some(({ signal }) => signal?.run_id === id && signal.node_id === path);
        if (isAnswered && !hasAnswer) yield `${path} has an answer that nobody gave, or that does not fit`;
      }
    }
  },

  *"a request makes one run at most"(aftermath) {
    const runs = [...aftermath.runs.values()];
    for (const { label, answers } of aftermath.exchanges) {
      const made = runs.filter(({ run, source }) => run.material_id === label && !source?.isResumed);
      if (made.length > 1 || new Set(answers.map(({ id }) => id)).size > 1) yield `${label} made several`;
    }
    for (const { run } of runs) if (resumesOf(aftermath, run.id).length > 1) yield "a run was resumed twice";
  },

  *"a request is refused only for a reason"(aftermath) {
    for (const exchange of aftermath.exchanges) {
      for (const code of exchange.refusals)
        if (!isRefusalDue(aftermath, exchange, code)) yield `${exchange.label}: ${code}`;
    }
  },

  *"a run is cancelled only on request"({ runs, exchanges }) {
    for (const [id, { run }] of runs) {
      const isAsked = exchanges.some(({ kind, runId }) => kind === "cancel" && runId === id);
      if (run.status === "cancelled" && !isAsked) yield `nobody cancelled the run of ${run.material_id}`;
    }
  },

  *"wait, events and list agree with the stored run"({ runs, exchanges, summaries, heardLate }) {
    for (const { kind, label, answers, refusals, events, runId = "" } of exchanges) {
      if (refusals.length > 0) continue;
      const stored = runs.get(runId);
      const comparable = (run?: Run): unknown => (run && heardLate.has(runId) ? withoutOutsideFacts(run) : run);
      if (kind === "wait") yield* differences(label, answers.map(comparable), [comparable(stored?.run)]);
      if (kind === "events") yield* differences(label, events, stored?.events);
    }
    for (const summary of summaries) {
      const run = runs.get(summary.id)?.run;
      yield* differences("the listed run", { ...run, ...summary }, run);
    }
  },

  *"an idempotency key belongs to one node of one line of runs"({ runs }) {
    const owners = new Map<string, string>();
    const keys = new Map<string, string>();
    for (const evidence of runs.values()) {
      for (const { nodeId, idempotencyKey } of evidence.calls) {
        const owner = `${lineOf(evidence)[0]} ${nodeId}`;
        if ((keys.get(owner) ?? idempotencyKey) !== idempotencyKey) yield `the key of ${nodeId} changed`;
        if ((owners.get(idempotencyKey) ?? owner) !== owner) yield `the key of ${nodeId} is another's too`;
        keys.set(owner, idempotencyKey);
        owners.set(idempotencyKey, owner);
      }
    }
  },

  *"the agenda is empty at the end"({ agenda }) {
    for (const { topic } of agenda) yield `a run is still on "${topic}"`;
  },

  ...SCHEDULE_INVARIANTS,
  ...VERSION_INVARIANTS,
};
