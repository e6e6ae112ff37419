import type { EffectRecord, Json, RunEvent } from "@fredica/core";
import { nodeAt } from "../workflows/workflow";
import { differences, type Invariants, type ObservedRun, type RunEvidence, type Send } from "./evidence";

/** A generated task has this one effect at most. Its record may also list results that came too late. */
export const SEND = "send";

export function isAboutSend(event: RunEvent): boolean {
  return "key" in event && event.key === SEND;
}

type Standing = Omit<EffectRecord, "key"> | undefined;

const eventsOf = ({ events }: RunEvidence, path: string): RunEvent[] =>
  events.filter((event) => "node_id" in event && event.node_id === path);

/** How the effect stands in the nearest earlier run that ended unsure of it and has heard since, if one has. */
function lateWordOf({ source }: RunEvidence, path: string): { standing: Standing } | undefined {
  if (!source?.isResumed || eventsOf(source.evidence, path).findLast(isAboutSend)?.type !== "node.effect_begun") return;
  const standing = standingAtEnd(source.evidence, path);
  return standing?.status === "uncertain" ? lateWordOf(source.evidence, path) : { standing };
}

function standingAtStart(evidence: RunEvidence, path: string): Standing {
  const { source, settle, run } = evidence;
  if (!source?.isResumed) return undefined;
  const finding = settle?.find(({ node_id }) => node_id === path);
  const late = lateWordOf(evidence, path);
  if (late) {
    // Only the run's own events tell whether the word came before it was resumed.
    const events = eventsOf(evidence, path);
    const start = events.findIndex(({ type }) => type === "node.started");
    const taken = events.slice(0, start < 0 ? undefined : start).findLast(isAboutSend);
    if (taken?.type === "node.effect_begun") return { status: "uncertain", receipt: null };
    const receipt = run.nodes
      .find(({ node_def_id }) => node_def_id === path)
      ?.effects.find(({ key }) => key === SEND)?.receipt;
    if (!finding || (finding.happened && late.standing && receipt === late.standing.receipt)) return late.standing;
  }
  if (!finding) return standingAtEnd(source.evidence, path);
  return finding.happened ? { status: "confirmed", receipt: finding.receipt as Json } : undefined;
}

/** A node that a run never reached stands as it did before. */
function standingAtEnd(evidence: RunEvidence, path: string): Standing {
  const record = evidence.run.nodes.find(({ node_def_id }) => node_def_id === path);
  if (!record) return standingAtStart(evidence, path);
  const effect = record.effects.find(({ key }) => key === SEND);
  return effect && { status: effect.status, receipt: effect.receipt };
}

function sendsOf({ sends = [] }: RunEvidence, path: string, kind: Send["kind"]): Send[] {
  return sends.filter((send) => send.nodeId === path && send.kind === kind);
}

export const effectInvariants: Invariants<ObservedRun> = {
  *"an effect happens once, unless a person says that it did not"(observed) {
    for (const path of observed.nodes.keys()) {
      const times = sendsOf(observed, path, "performed").length;
      if (times === 0) continue;
      if (times > 1 || standingAtStart(observed, path)) yield `the effect of ${path} happened again`;
      if (!standingAtEnd(observed, path)) yield `the effect of ${path} happened, and is not on record`;
    }
  },

  *"a receipt is never lost or changed"(observed) {
    for (const [path, { inherited, status, attempts }] of observed.nodes) {
      const [before, after] = [standingAtStart(observed, path), standingAtEnd(observed, path)];
      if (before) yield* differences(`the effect of ${path}`, after, before);
      if (inherited) continue;
      const receipt = (before ?? sendsOf(observed, path, "performed")[0])?.receipt;
      if (after?.status === "confirmed") yield* differences(`the receipt of ${path}`, after.receipt, receipt);
      for (const send of sendsOf(observed, path, "received")) {
        yield* differences(`what attempt ${send.attempt} of ${path} was given`, send.receipt, receipt);
        // A task with a timeout does not wait for its effect.
        const wasAwaited = !("timeout_ms" in nodeAt(observed.workflow, path)) && send.attempt === attempts;
        if (wasAwaited && status === "completed" && after?.status !== "confirmed") yield `${path} lost its receipt`;
      }
    }
  },

  *"only an effect that was begun and not confirmed is uncertain"(observed) {
    for (const [path, { inherited, task_id, error, events, attempts }] of observed.nodes) {
      if (inherited || task_id === null || error?.code !== "effect_uncertain") continue;
      const earlier = events.slice(
        0,
        events.findLastIndex(({ type }) => type === "node.started"),
      );
      const wasOpen = earlier.findLast(isAboutSend)?.type === "node.effect_begun";
      const threw = sendsOf(observed, path, "performed").some((it) => it.attempt === attempts && it.receipt === null);
      if (!wasOpen && !threw) yield `${path} failed as uncertain`;
    }
  },
};
