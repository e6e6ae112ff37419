import type { EngineApi } from "@fredica/core";
import type { NetworkProblem, NetworkSummary, Networks, NetworkValidation } from "@fredica/network";
import { EXIT } from "../exit-codes";
import type { HostOptions } from "../host/host-options";
import { withEngine, withRecords } from "../host/open-engine";
import { formatProblems } from "../terminal/file-problems";
import { type Layout, printList, readPages } from "../terminal/listing";
import { printableLine } from "../terminal/printable";
import { tellError, tellWarning } from "../terminal/report-error";
import { colors, confirm, confirmMade, printJson, tell } from "../terminal/streams";
import { formatTime } from "../terminal/times";
import type { DataFile } from "../workflow-file/data-file";
import { isFileName } from "../workflow-file/find-workflow";
import { AS_COPIES, FileSaver } from "../workflow-file/save-files";
import { exportNetwork, importNetwork, readNetworkFile, saveWorkflows, workflowIdsIn } from "./network-file";
import { withNetworks } from "./open-networks";

const LAYOUT: Layout<NetworkSummary> = {
  columns: {
    ID: ({ id }) => id,
    VERSION: ({ version }) => version,
    SAVED: ({ updated_at }) => formatTime(updated_at),
    NAME: ({ name }) => name,
  },
  ifNone: "No networks. Save one with `fredica networks import`, or draw one in the studio.",
};

export function list(options: HostOptions): Promise<void> {
  return withRecords(options, (engine) =>
    withNetworks(engine, async (networks) => {
      printList(await readPages((page) => networks.list(page)), LAYOUT, options.json);
    }),
  );
}

export function validate(network: string, options: HostOptions): Promise<number> {
  return withEngine(options, (engine) =>
    withNetworks(engine, async (networks) => {
      const { file, validation } = isFileName(network)
        ? await validateFile(engine, networks, network)
        : { file: undefined, validation: await networks.validate(await networks.get(network)) };
      const { errors, warnings, entries } = validation;
      tellProblems("warning", warnings, file);
      tellProblems("error", errors, file);
      const ready = entries.flatMap(({ id, can_start }) => (can_start ? id : []));
      if (options.json) printJson({ errors, warnings, entries });
      else if (ready.length > 0) tell(colors.green(printableLine(`It can start from: ${ready.join(", ")}.`)));
      else tell("It has no entry that can start.");
      return errors.length > 0 || ready.length === 0 ? EXIT.refused : EXIT.ok;
    }),
  );
}

/** On copies of the file's workflows, so that a check replaces nothing. */
async function validateFile(
  engine: EngineApi,
  networks: Networks,
  name: string,
): Promise<{ file: DataFile; validation: NetworkValidation }> {
  const source = await readNetworkFile(name);
  const saver = new FileSaver(engine, AS_COPIES);
  const content = await saveWorkflows(source, saver);
  saver.tellWarnings();
  const validation = await networks.validate(content);
  const written = workflowIdsIn(source.content);
  for (const [index, copy] of workflowIdsIn(content).entries()) {
    for (const problem of validation.errors) {
      problem.message = problem.message.replace(JSON.stringify(copy), () => JSON.stringify(written[index]));
    }
  }
  return { file: source.file, validation };
}

export function importFile(name: string, options: HostOptions & { replace?: boolean }): Promise<void> {
  return withEngine(options, (engine) =>
    withNetworks(engine, async (networks) => {
      const source = await readNetworkFile(name);
      const saved = await importNetwork(engine, networks, source, options.replace);
      const { errors, warnings } = await networks.validate(saved);
      tellProblems("warning", [...errors, ...warnings], source.file);
      confirmMade(options, saved, `${name} is saved as ${saved.id}, version ${saved.version}.`);
    }),
  );
}

export function exportFile(id: string, options: HostOptions): Promise<void> {
  return withEngine(options, (engine) =>
    withNetworks(engine, async (networks) => printJson(await exportNetwork(engine, await networks.get(id)))),
  );
}

export function remove(id: string, options: HostOptions): Promise<void> {
  return withRecords(options, (engine) =>
    withNetworks(engine, async (networks) => {
      await networks.delete(id);
      confirm(options, { id }, `Deleted ${id}.`);
    }),
  );
}

function tellProblems(severity: "error" | "warning", problems: NetworkProblem[], file: DataFile | undefined): void {
  if (file && problems.length > 0) tell(formatProblems(severity, file.locate(problems)));
  else for (const { message } of problems) (severity === "error" ? tellError : tellWarning)(message);
}
