import type { HostOptions } from "../host/host-options";
import type { Host } from "../host/open-engine";
import { hasWorkers } from "../host/workers";
import { commandLine } from "../terminal/command-line";
import { colors, tell } from "../terminal/streams";

export async function warnIfNoWorker(
  { store }: Host,
  options: HostOptions,
  consequence = "The run goes on once there is one",
): Promise<void> {
  if (await hasWorkers(store)) return;
  tell(`${colors.yellow("No worker is running.")} ${consequence}: ${commandLine(options, "worker")}`);
}
