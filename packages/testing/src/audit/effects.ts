import type { EffectRecord, Json } from "@fredica/core";
import { nodeAt } from "../workflows/workflow";
import { differences, type Invariants, type ObservedRun, type RunEvidence, type Send } from "./evidence";

// A generated task has one effect at most.

type Standing = Omit<EffectRecord, "key"> | undefined;

function standingAtStart({ source, settle }: RunEvidence, path: string): Standing {
  if (!source?.isResumed) return undefined;
  const finding = settle?.find(({ node_id }) => node_id === path);
  if (!finding) return standingAtEnd(source.evidence, path);
  return finding.happened ? { status: "confirmed", receipt: finding.receipt as Json } : undefined;
}

/** A node that a run never reached stands as it did before. */
function standingAtEnd(evidence: RunEvidence, path: string): Standing {
  const record = evidence.run.nodes.find(({ node_def_id }) => node_def_id === path);
  if (!record) return standingAtStart(evidence, path);
  const [effect] = record.effects;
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
      const wasOpen = earlier.findLast(({ type }) => type.startsWith("node.effect_"))?.type === "node.effect_begun";
      const threw = sendsOf(observed, path, "performed").some((it) => it.attempt === attempts && it.receipt === null);
      if (!wasOpen && !threw) yield `${path} failed as uncertain`;
    }
  },
};
