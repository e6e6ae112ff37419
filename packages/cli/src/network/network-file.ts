import { dirname, isAbsolute, join } from "node:path";
import type { EngineApi, Json, JsonPath } from "@fredica/core";
import { canonicalJson, fieldIssues, isObject, quote } from "@fredica/core/internal";
import {
  contentOf,
  type Network,
  type NetworkContent,
  type NetworkInput,
  type Networks,
  networkSchema,
} from "@fredica/network";
import * as z from "zod";
import { ignoring, Refusal } from "../refusal";
import { type DataFile, readDataFile } from "../workflow-file/data-file";
import { AS_COPIES, FileSaver } from "../workflow-file/save-files";
import { ownIdOf, readWorkflowTree, treeOf, WORKFLOW_ENDING, type WorkflowTree } from "../workflow-file/slot-files";
import { InvalidFile } from "../workflow-file/source-text";

const fileSchema = networkSchema.extend({ workflows: z.array(z.looseObject({ id: z.string() })).nullish() });

/** The field of a network's `metadata` that holds the version which a file became. */
const IMPORTED = "imported_version";

export interface NetworkFile {
  file: DataFile;
  content: NetworkContent;
  /** By the `workflow_def_id` that names each: those in its `workflows`, and the files beside it. */
  workflows: Map<string, WorkflowTree>;
}

export async function readNetworkFile(name: string): Promise<NetworkFile> {
  const file = await readDataFile(name);
  const issues = fieldIssues(fileSchema, file.content);
  if (issues.length > 0) throw new InvalidFile(file.locate(issues), "invalid_network");
  const content = contentOf(file.content as NetworkInput);
  const held = (file.content as z.infer<typeof fileSchema>).workflows ?? [];

  const workflows = new Map<string, WorkflowTree>();
  for (const [index, { id }] of held.entries()) {
    if (workflows.has(id)) {
      const problem = { code: "duplicate_id", message: `Two workflows have the id ${quote(id)}.` };
      throw new InvalidFile(file.locate([{ ...problem, path: ["workflows", index, "id"] }]), "invalid_network");
    }
    workflows.set(id, await treeOf(asExport(file, held, index)));
  }
  for (const id of workflowIdsIn(content)) {
    if (workflows.has(id) || !WORKFLOW_ENDING.test(id)) continue;
    workflows.set(id, await readWorkflowTree(isAbsolute(id) ? id : join(dirname(name), id.replaceAll("\\", "/"))));
  }
  return { file, content, workflows };
}

/** One of a file's workflows as an export of its own, whose slots may use the others. */
function asExport(file: DataFile, held: readonly object[], index: number): DataFile {
  const placeOf = ([part, ...rest]: JsonPath): JsonPath =>
    part === "definition" ? ["workflows", index, ...rest] : ["workflows", ...rest];
  return {
    name: file.name,
    path: `${file.path}#${index}`,
    content: { format: "fredica-workflow", definition: held[index], sub_workflows: held },
    locate: (problems) => file.locate(problems.map((problem) => ({ ...problem, path: placeOf(problem.path) }))),
  };
}

export function workflowIdsIn({ entries, points, links }: NetworkContent): string[] {
  return [...new Set([...entries, ...points, ...links].flatMap(({ workflow_def_id }) => workflow_def_id ?? []))];
}

/** Saves the file's workflows, and gives the network with the ids that they got. */
export async function saveWorkflows({ content, workflows }: NetworkFile, saver: FileSaver): Promise<NetworkContent> {
  const ids = new Map<string | undefined, string>();
  for (const [id, tree] of workflows) ids.set(id, (await saver.save(tree)).id);
  const renamed = <Element extends { workflow_def_id?: string }>(element: Element): Element =>
    ids.has(element.workflow_def_id) ? { ...element, workflow_def_id: ids.get(element.workflow_def_id) } : element;
  const { entries, points, links } = content;
  return { ...content, entries: entries.map(renamed), points: points.map(renamed), links: links.map(renamed) };
}

/** A file gets a new version only when it has changed, and never overwrites what was drawn by hand unless told to. */
export async function importNetwork(
  engine: EngineApi,
  networks: Networks,
  source: NetworkFile,
  replace = false,
): Promise<Network> {
  const id = ownIdOf(source.file);
  const stored = await networks.get(id).catch(ignoring("network_not_found"));
  if (stored && !replace && stored.metadata?.[IMPORTED] !== stored.version) {
    const message = `The network ${quote(id)} was last saved some other way, as in the studio. Add a version to it with \`networks import --replace\`, or give the file another id.`;
    throw new Refusal("network_changed", message, { id });
  }
  // A first pass on copies, so that a mistake in one workflow leaves no other half imported.
  await saveWorkflows(source, new FileSaver(engine, AS_COPIES));
  const saver = new FileSaver(engine, { replace, idOf: ownIdOf });
  const content = await saveWorkflows(source, saver);
  saver.tellWarnings();

  const markedAs = (version: number): NetworkContent => ({
    ...content,
    metadata: { ...content.metadata, [IMPORTED]: version },
  });
  if (stored && canonicalJson(contentOf(stored)) === canonicalJson(markedAs(stored.version))) return stored;
  const expected_version = stored?.version ?? 0;
  const saved = await networks.save({ ...markedAs(expected_version + 1), id, expected_version });
  // An id that was deleted goes on from its last version, which could not be known.
  if (saved.version === expected_version + 1) return saved;
  return networks.save({ ...markedAs(saved.version + 1), id, expected_version: saved.version });
}

/** What `importNetwork` reads. The built-in workflows are left out, as every host has them. */
export async function exportNetwork({ definitions }: EngineApi, network: Network): Promise<object> {
  const workflows = new Map<Json | undefined, object>();
  for (const id of workflowIdsIn(network)) {
    const definition = await definitions.get(id).catch(ignoring("definition_not_found"));
    if (!definition || definition.source_type === "system") continue;
    const file = await definitions.export(id);
    for (const part of [file.definition, ...file.sub_workflows]) if (isObject(part)) workflows.set(part.id, part);
  }
  const { metadata: { [IMPORTED]: _version, ...metadata } = {}, ...content } = contentOf(network);
  const kept = Object.keys(metadata).length > 0 && { metadata };
  return { id: network.id, ...content, ...kept, workflows: [...workflows.values()] };
}
