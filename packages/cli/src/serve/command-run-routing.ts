import type { WorkOptions } from "../host/host-options";
import type { Host } from "../host/open-engine";
import { isReachable } from "../host/workplace";
import { onBehalfOf } from "../run/command-runs";

/**
 * Keeps a command's run the command's when someone answers or resumes it over HTTP. Left to itself, the engine would
 * start the next tasks at once, in the server's folder and with the server's permissions.
 */
export function routeCommandRuns({ engine: { runs }, owners }: Host, { database }: WorkOptions): void {
  const [signal, resume] = [runs.signal.bind(runs), runs.resume.bind(runs)];
  runs.signal = async (request) => {
    const owner = await owners.find(String(request?.run_id));
    return owner ? onBehalfOf(owner, { database }, (engine) => engine.runs.signal(request)) : signal(request);
  };
  runs.resume = async (id, options) => {
    const owner = await owners.find(String(id));
    if (!owner || !isReachable(owner)) return resume(id, options);
    return onBehalfOf(owner, { database }, (engine) => engine.runs.resume(id, options));
  };
}
