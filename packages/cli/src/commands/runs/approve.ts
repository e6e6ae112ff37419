import type { EngineApi, Run } from "@fredica/core";
import { didYouMean, quote } from "@fredica/core/internal";
import { withEngine, withHost } from "../../host/open-engine";
import { stateOf } from "../../host/run-owners";
import { isReachable } from "../../host/workplace";
import { Refusal } from "../../refusal";
import { type Approval, answerTo, openApprovals } from "../../run/approvals";
import { carryOn, onBehalfOf } from "../../run/command-runs";
import { findRun } from "../../run/find-run";
import { type FollowOptions, followRun, warnIfUnattended } from "../../run/follow-run";
import { parseJsonArgument } from "../../run/json-arguments";
import { confirm } from "../../terminal/streams";

interface ApproveOptions extends FollowOptions {
  reject?: boolean;
  input?: string[];
  value?: string;
}

/** Answers an approval. If no other process has the run, this one then carries it on, as `fredica run` would have. */
export function approve(
  reference: string,
  node: string | undefined,
  options: ApproveOptions,
): Promise<number | undefined> {
  return withHost(options, { kind: "records" }, async (host) => {
    const { engine, owners, store } = host;
    const { id } = await findRun(host, reference);
    const [head] = await store.readRunHeads([id]);
    const run = await engine.runs.get(id);
    const approval = choose(run, await openApprovals(engine, run), node);
    const value =
      options.value === undefined
        ? answerTo(approval, !options.reject, options.input ?? [])
        : parseJsonArgument("--value", options.value);

    const signal = ({ runs }: EngineApi): Promise<Run> => runs.signal({ run_id: id, node_id: approval.node, value });
    const before = await owners.find(id);
    const answered = await (before ? onBehalfOf(before, options, signal) : withEngine(options, signal));
    // Read again, as its command may have left the run meanwhile.
    const owner = await owners.find(id);
    const shownUpTo = head?.seq ?? 0;
    if (owner && stateOf(owner) === "left" && isReachable(owner) && !options.detach) {
      return carryOn(id, owner, options, shownUpTo);
    }
    if (options.wait) return followRun(host, async () => answered, options, { shownUpTo, isOnlyWatching: true });
    confirm(
      options,
      answered,
      `Answered ${approval.node} with ${JSON.stringify(value)}. The run is ${answered.status}.`,
    );
    await warnIfUnattended(host, id, options);
  });
}

function choose({ status }: Run, approvals: readonly Approval[], node: string | undefined): Approval {
  const [first, ...others] = approvals.filter((approval) => node === undefined || approval.node === node);
  if (first && others.length === 0) return first;
  if (approvals.length === 0)
    throw new Refusal("signal_conflict", `The run has no open approval. Its status is ${status}.`);
  const open = approvals.map((approval) => approval.node);
  const names = `${open.slice(0, 10).map(quote).join(", ")}${open.length > 10 ? ` and ${open.length - 10} more` : ""}`;
  if (node === undefined) throw new Refusal("invalid_arguments", `Name the approval after the run's id: ${names}.`);
  throw new Refusal(
    "signal_conflict",
    `${quote(node)} is not an open approval.${didYouMean(node, open) || ` These are: ${names}.`}`,
  );
}
