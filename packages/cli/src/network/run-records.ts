import type { NetworkRunSummary, NetworkStep } from "@fredica/network";
import type { HostOptions } from "../host/host-options";
import { withRecords } from "../host/open-engine";
import { counted } from "../terminal/counted";
import { withFix } from "../terminal/fixes";
import { type Layout, printList, readPages } from "../terminal/listing";
import { formatSpan } from "../terminal/node-lines";
import { confirm, printJson, printResult } from "../terminal/streams";
import { formatTime } from "../terminal/times";
import { printValue } from "../terminal/yaml-output";
import { runIdOf, withNetworks } from "./open-networks";

const RUNS: Layout<NetworkRunSummary> = {
  columns: {
    ID: ({ id }) => id,
    STATUS: ({ status }) => status,
    STARTED: ({ created_at }) => formatTime(created_at),
    TOOK: ({ created_at, completed_at }) => formatSpan(created_at, completed_at),
    STEPS: ({ step_count }) => step_count,
    REPLIES: ({ output_count }) => output_count,
    NETWORK: ({ network_id, dry_run }) => `${network_id}${dry_run ? " (dry run)" : ""}`,
  },
  ifNone: "No network runs.",
};

const STEPS: Layout<NetworkStep> = {
  columns: {
    STEP: ({ seq }) => seq,
    CAUSE: ({ cause }) => cause,
    ELEMENT: ({ element_kind, element_id }) => `${element_kind} ${element_id}`,
    STATUS: ({ status }) => status,
    TOOK: ({ created_at, completed_at }) => formatSpan(created_at, completed_at),
    RUN: ({ run_id }) => run_id,
    NOTE: (step) => noteOn(step) ?? "",
  },
  ifNone: "No steps.",
};

export function noteOn({ status, error, output_index, passed_on }: NetworkStep): string | undefined {
  if (output_index !== null) return `reply ${output_index + 1}`;
  return status === "completed" && !passed_on ? "the path ends" : (error && withFix(error).message) || undefined;
}

export function list(network_id: string | undefined, options: HostOptions & { limit: number }): Promise<void> {
  return withRecords(options, (engine) =>
    withNetworks(engine, async ({ runs }) => {
      printList(await readPages((page) => runs.list({ ...page, network_id }), options.limit), RUNS, options.json);
    }),
  );
}

export function show(reference: string, options: HostOptions): Promise<void> {
  return withRecords(options, (engine) =>
    withNetworks(engine, async (networks) => {
      const run = await networks.runs.get(await runIdOf(networks, reference));
      if (options.json) return printJson(run);
      const { id, network_id, network_version, entry_id, status, error, inputs, outputs } = run;
      const network = `${network_id}, version ${network_version}`;
      printValue({ id, network, entry: entry_id, status, ...(error && { error: error.message }), inputs, outputs });
      printResult("");
      printList(run.steps, STEPS);
    }),
  );
}

export function stop(reference: string, options: HostOptions): Promise<void> {
  return withRecords(options, (engine) =>
    withNetworks(engine, async (networks) => {
      const run = await networks.runs.stop(await runIdOf(networks, reference));
      confirm(options, run, run.status === "stopped" ? `Stopped ${run.id}.` : `It had already ${run.status}.`);
    }),
  );
}

export function prune(options: HostOptions & { olderThan: number }): Promise<void> {
  return withRecords(options, (engine) =>
    withNetworks(engine, async ({ runs }) => {
      const answer = await runs.prune({ older_than_ms: options.olderThan });
      confirm(options, answer, `Deleted ${counted(answer.deleted, "network run")}.`);
    }),
  );
}
