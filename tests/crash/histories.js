import { SimulationFailure, simulate } from "./packages.js";

/** Goes on past a failure, and shrinks only the first of each invariant. */
export async function playHistories({ histories, seed: first }) {
  const report = { runs: 0, calls: 0, incidents: 0, violations: [] };
  const broken = new Set();
  const onHistory = ({ aftermaths }, { incidents }) => {
    const runs = aftermaths.flatMap((aftermath) => [...aftermath.runs.values()]);
    report.runs += runs.length;
    report.incidents += incidents.length;
    for (const { calls } of runs) report.calls += calls.length;
  };
  for (let seed = first; seed < first + histories; seed++) {
    try {
      await simulate({ seed, histories: 1, shrinks: 0, onHistory });
    } catch (error) {
      if (!(error instanceof SimulationFailure)) throw error;
      const { invariant } = error.violation;
      const shrunk = broken.has(invariant)
        ? undefined
        : await simulate({ seed, histories: 1 }).catch((it) => it.message);
      report.violations.push(shrunk ?? `Seed ${seed} breaks "${invariant}"`);
      broken.add(invariant);
    }
  }
  return report;
}
