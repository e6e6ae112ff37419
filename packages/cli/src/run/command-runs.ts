import type { EngineApi } from "@fredica/core";
import { EXIT } from "../exit-codes";
import type { WorkOptions } from "../host/host-options";
import { withHost } from "../host/open-engine";
import type { Owner } from "../host/run-owners";
import { currentWorkplace, isReachable, type Workplace, widened } from "../host/workplace";
import { tellWarning } from "../terminal/report-error";
import { type FollowOptions, followRun } from "./follow-run";

/** Where a run was started and what it was allowed, if this machine has that folder. Otherwise the current one. */
export function workplaceFor(owner: Owner | undefined, options: WorkOptions): Workplace {
  if (owner && isReachable(owner)) return widened(owner, options);
  if (owner) tellWarning(`The run was started in ${owner.folder} on ${owner.host}. Its relative paths now start here.`);
  return currentWorkplace(options);
}

/** Answers or resumes a command's run, and starts none of its tasks. With no key, a new run gets an owner of its own. */
export function onBehalfOf<Result>(
  owner: Omit<Owner, "key"> & { key: string | undefined },
  options: WorkOptions,
  change: (engine: EngineApi) => Promise<Result>,
): Promise<Result> {
  // The nodes that follow are rendered at once, and must see the owner's `%paths.cwd%`.
  const workplace = widened(
    isReachable(owner) ? owner : { ...owner, config: currentWorkplace(options).config },
    options,
  );
  return withHost(options, { kind: "proxy", workplace, key: owner.key }, ({ engine }) => change(engine));
}

/** Works on a run that another command has left. If a live one has it by now, this one only watches. */
export function carryOn(id: string, owner: Owner, options: FollowOptions, shownUpTo: number): Promise<number> {
  const workplace = workplaceFor(owner, options);
  return withHost(options, { kind: "owner", workplace, key: owner.key }, async (host) => {
    const isClaimed = await host.own?.claim();
    if (!isClaimed && options.untilWaiting) return EXIT.ok;
    const attending = isClaimed ? host : { ...host, own: undefined };
    return followRun(attending, async () => ({ id }), options, { shownUpTo });
  });
}
