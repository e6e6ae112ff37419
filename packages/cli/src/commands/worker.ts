import { printableLine } from "../terminal/printable";
import { printResult, tell } from "../terminal/streams";
import { runWorker, type WorkerOptions } from "../worker/run-worker";

export function worker(options: WorkerOptions): Promise<void> {
  return runWorker(options, async ({ database, interruption }) => {
    if (options.json) printResult(JSON.stringify({ database: `${database}`, pid: process.pid }));
    else tell(printableLine(`Working on ${database}. Ctrl-C stops.`));
    await interruption.requested;
  });
}
