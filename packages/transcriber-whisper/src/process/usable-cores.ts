import { readFileSync } from "node:fs";
import { availableParallelism } from "node:os";

/** More threads only wait for memory, or run on the slow cores of a laptop. */
const MAX_THREADS = 8;

/** Node 20 counts all of a machine's cores, also in a container that may use few of them. */
export function usableCores(cpuMaxPath = "/sys/fs/cgroup/cpu.max"): number {
  let quota = Infinity;
  try {
    const [time, period] = readFileSync(cpuMaxPath, "utf8").split(" ");
    quota = Math.max(1, Math.floor(Number(time) / Number(period))) || Infinity;
  } catch {
    // Not in a container.
  }
  return Math.min(availableParallelism(), quota, MAX_THREADS);
}
