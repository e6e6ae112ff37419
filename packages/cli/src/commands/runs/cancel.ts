import type { HostOptions } from "../../host/host-options";
import { withHost } from "../../host/open-engine";
import { findRun } from "../../run/find-run";
import { confirm } from "../../terminal/streams";

export function cancel(reference: string, options: HostOptions): Promise<void> {
  return withHost(options, { kind: "records" }, async (host) => {
    const run = await host.engine.runs.cancel((await findRun(host, reference)).id);
    const outcome = run.status === "cancelled" ? "is cancelled" : `had ${run.status} already`;
    confirm(options, run, `The run ${run.id} ${outcome}.`);
  });
}
