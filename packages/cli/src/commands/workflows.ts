import type { Definition, DefinitionSummary, EngineApi } from "@fredica/core";
import { quote } from "@fredica/core/internal";
import type { HostOptions } from "../host/host-options";
import { withEngine } from "../host/open-engine";
import { Refusal } from "../refusal";
import { splitPair } from "../run/pairs";
import { type Layout, printList, readPages } from "../terminal/listing";
import { tellWarning } from "../terminal/report-error";
import { confirm, confirmMade, printJson } from "../terminal/streams";
import { isCopyId } from "../workflow-file/copy-id";
import { requireSaved } from "../workflow-file/find-workflow";
import { type ImportOptions, importWorkflow, savedIdOf } from "../workflow-file/import-file";

const LAYOUT: Layout<DefinitionSummary> = {
  columns: {
    ID: ({ id }) => id,
    VERSION: ({ version, draft }) => `${version}${draft ? " (draft)" : ""}`,
    KIND: ({ source_type, parent_def_id }) =>
      ({ system: "built in", user: "saved", system_fork: `fork of ${parent_def_id}` })[source_type],
    NAME: ({ name }) => name,
  },
  ifNone: "No workflows.",
};

export function list(options: HostOptions & { all?: boolean }): Promise<void> {
  return withEngine(options, async ({ definitions }) => {
    const all = await readPages((page) => definitions.list(page));
    printList(options.all ? all : all.filter(({ id }) => !isCopyId(id)), LAYOUT, options.json);
  });
}

interface ForkOptions extends HostOptions {
  id?: string;
  name?: string;
  slot?: string[];
}

export function fork(parentId: string, options: ForkOptions): Promise<void> {
  return withEngine(options, async (engine) => {
    const { definitions } = engine;
    const choices = await slotChoices(engine, await requireSaved(engine, parentId), options.slot ?? []);
    let forked = await definitions.fork(parentId, { id: options.id, name: options.name });
    if (choices.size > 0) {
      const { id, version } = forked;
      const nodes = forked.nodes.map((node) =>
        choices.has(node.id) ? { ...node, sub_def_id: choices.get(node.id) as string } : node,
      );
      // A fork that lacks the slots that were asked for would only take up its id.
      forked = await definitions.update({ id, expected_version: version, nodes }).catch(async (error: unknown) => {
        await definitions.delete(id);
        throw error;
      });
    }
    confirmMade(options, forked, `Forked ${parentId} as ${forked.id}.`);
  });
}

async function slotChoices(
  engine: EngineApi,
  parent: Definition,
  pairs: readonly string[],
): Promise<Map<string, string>> {
  const slots = parent.nodes.flatMap(({ id, type }) => (type === "SUB_WORKFLOW" ? id : []));
  const choices = new Map<string, string>();
  for (const pair of pairs) {
    const [slot = pair, workflow] = splitPair(pair) ?? [];
    if (!workflow || !slots.includes(slot)) {
      const known = slots.length > 0 ? `Its slots are ${slots.map(quote).join(", ")}.` : "It has no slots.";
      throw new Refusal(
        "invalid_arguments",
        `--slot takes slot=workflow for a slot of ${quote(parent.id)}, and got ${quote(pair)}. ${known}`,
      );
    }
    choices.set(slot, await savedIdOf(engine, workflow));
  }
  return choices;
}

export function importFile(file: string, options: HostOptions & ImportOptions): Promise<void> {
  return withEngine(options, async (engine) => {
    const saved = await importWorkflow(engine, file, options);
    confirmMade(options, saved, `${file} is saved as ${saved.id}, version ${saved.version}.`);
  });
}

export function exportFile(id: string, options: HostOptions & { at?: number }): Promise<void> {
  return withEngine(options, async (engine) => {
    await requireSaved(engine, id);
    printJson(await engine.definitions.export(id, { version: options.at }));
  });
}

export function remove(id: string, options: HostOptions): Promise<void> {
  return withEngine(options, async (engine) => {
    await requireSaved(engine, id);
    const answer = await engine.definitions.delete(id);
    confirm(options, answer, `Deleted ${id}.`);
    const users = answer.referenced_by.filter((user) => !isCopyId(user));
    if (users.length > 0) tellWarning(`These cannot start until their slots are changed: ${users.join(", ")}.`);
    for (const { message } of answer.warnings ?? []) tellWarning(message);
  });
}
