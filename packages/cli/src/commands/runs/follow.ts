import type { HostOptions } from "../../host/host-options";
import { withHost } from "../../host/open-engine";
import { findRun } from "../../run/find-run";
import { followRun } from "../../run/follow-run";

export function follow(reference: string, options: HostOptions): Promise<number> {
  return withHost(options, { kind: "records" }, (host) =>
    followRun(host, () => findRun(host, reference), options, { isOnlyWatching: true }),
  );
}
