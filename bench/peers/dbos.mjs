// The variant is a PostgreSQL URL. Workflows are called directly, which is faster than through a DBOS queue.
import { DBOS } from "@dbos-inc/dbos-sdk";
import { asFunctions, runWorkload, variant } from "../workloads.mjs";

DBOS.setConfig({ name: "bench", systemDatabaseUrl: variant, logLevel: "error", enableOTLP: false });
const durably = (name, step) => DBOS.runStep(step, { name });

await runWorkload({
  ...asFunctions((name, body) => DBOS.registerWorkflow((flag) => body(durably, flag), { name })),
  start: () => DBOS.launch(),
});
