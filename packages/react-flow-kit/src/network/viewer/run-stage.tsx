import type { NetworkRun, NetworkStep } from "@fredica/network/model";
import { type ReactNode, useMemo } from "react";
import type { EdgeTone } from "../../graph/edges";
import { StatusIcon } from "../../ui/badge";
import { useCommonTexts } from "../../ui/messages";
import { withPositions } from "../canvas/layout";
import { type Look, NetworkCanvas } from "../canvas/network-canvas";
import type { AnyElement, Place } from "../elements";
import { useTexts } from "../messages";

interface Tally {
  count: number;
  /** Of its last step, unless an earlier one failed, has not been retried, and none is open. */
  status: NetworkStep["status"];
  hasPassedOn: boolean;
}

function talliesOf(steps: readonly NetworkStep[]): Map<string, Tally> {
  const tallies = new Map<string, Tally>();
  const retried = new Set(steps.map(({ retry_of }) => retry_of));
  for (const { seq, element_kind, element_id, status, passed_on } of steps) {
    if (retried.has(seq)) continue;
    const key = `${element_kind} ${element_id}`;
    const before = tallies.get(key);
    tallies.set(key, {
      count: (before?.count ?? 0) + 1,
      status: before?.status === "failed" && status === "completed" ? "failed" : status,
      hasPassedOn: passed_on || !!before?.hasPassedOn,
    });
  }
  return tallies;
}

function lineOf({ kind }: Place, tally: Tally | undefined): EdgeTone | undefined {
  if (!tally) return "dead";
  if (kind === "link" && tally.status === "failed") return "invalid";
  if (kind === "link" && (tally.status === "running" || tally.status === "waiting")) return "active";
  return tally.hasPassedOn ? "taken" : undefined;
}

interface RunStageProps {
  run: NetworkRun;
  selected: Place | undefined;
  onSelect(place: Place | undefined): void;
}

/** The canvas as a run shows it: each element with the number of its steps, and how they stand. */
export function RunStage({ run, ...selection }: RunStageProps): ReactNode {
  const texts = useTexts();
  const common = useCommonTexts();
  const network = useMemo(() => withPositions(run.network), [run.network]);
  const tallies = useMemo(() => talliesOf(run.steps), [run.steps]);
  const lookOf = (place: Place, { id }: AnyElement): Look => {
    const tally = tallies.get(`${place.kind} ${id}`);
    const line = lineOf(place, tally);
    if (!tally) return { line, tone: "pending", subtitle: texts.notReached, status: texts.notReached };
    const { count, status } = tally;
    const badges = (
      <>
        {place.kind === "link" && <span className="fr-muted">×{count}</span>}
        {(place.kind !== "link" || status !== "completed") && <StatusIcon status={status} />}
      </>
    );
    const subtitle = texts.stepCount(count);
    return { line, tone: status, subtitle, badges, status: `${common.status[status]}, ${subtitle}` };
  };
  return <NetworkCanvas network={network} lookOf={lookOf} {...selection} />;
}
