import { uuidv7 } from "uuidv7";
import type { Definition, DefinitionContent } from "../../../model/definition";
import { compareDefinitions, isEmptyDiff } from "../../../model/diff";
import { FredicaError } from "../../../model/errors";
import { forkOf, forkViolations } from "../../../model/fork";
import { getOwn, isObject, type JsonObject } from "../../../model/json";
import { quote, quoteAll } from "../../../model/suggest";
import type { Problem } from "../../../model/validation/problems";
import { invalidDefinition } from "../../../model/validation/validate";
import { finishInSlices } from "../../ports/clock";
import type { Groundwork } from "../../records/definitions/checker";
import { type Head, nodeFieldValues } from "../../records/definitions/library";
import {
  type DefinitionWriter,
  newestPin,
  type Revision,
  refuseLockedChanges,
  revisionOf,
  type Saving,
} from "./definition-writer";
import type { ImportRequest } from "./requests";
import type { FileEntry } from "./workflow-file";

/** A workflow of the file, and what has its id here. */
interface Arrival extends FileEntry {
  readonly id: string;
  readonly holder: Head | undefined;
  /** The holder's version that can stand in for it, if there is one. */
  readonly twin: number | undefined;
}

/** Works out what importing a file would store, and checks all of it. */
export async function planImport(
  writer: DefinitionWriter,
  entries: readonly FileEntry[],
  { id, draft, on_conflict }: Omit<ImportRequest, "file">,
): Promise<Saving> {
  const arrivals: Arrival[] = [];
  for (const [position, entry] of entries.entries()) {
    const own = position === 0 ? { id: id ?? entry.id, isDraft: draft ?? entry.isDraft } : { isDraft: false };
    arrivals.push(await arrivalOf(writer, { ...entry, ...own }, position === 0));
  }
  const [main, ...children] = arrivals as [Arrival, ...Arrival[]];
  if (children.some((child) => child.id === main.id)) {
    const message = `definitions.import: ${quote(main.id)} is the id of one of the file's sub-workflows. Choose another.`;
    throw new FredicaError("invalid_request", message);
  }

  const clashes = arrivals.filter(({ holder, twin }) => holder && twin === undefined).map((arrival) => arrival.id);
  if (clashes.length > 0 && (on_conflict ?? "refuse") === "refuse") {
    const message = `The file differs from what is stored as ${quoteAll(clashes)}, so nothing was imported. Set on_conflict to "copy" for new ids, or to "replace" for new versions.`;
    throw new FredicaError("definition_exists", message, { id: clashes[0], ids: clashes });
  }
  const newIds = copiesFor(on_conflict === "copy" ? clashes : [], arrivals);

  const revisions = new Map<Arrival, Revision>();
  for (const arrival of arrivals) {
    const newId = newIds.get(arrival.id);
    if (arrival.twin !== undefined && newId === undefined) continue;
    const content = rewired(arrival.content, newIds);
    revisions.set(
      arrival,
      arrival.holder && newId === undefined
        ? await replacement(writer, arrival, content)
        : await newcomer(writer, { ...arrival, id: newId ?? arrival.id }, content),
    );
  }
  return {
    groundwork: await refuseErrors(writer, revisions, main),
    revisions: [...revisions.values()],
    kept: revisions.has(main) ? undefined : [(main.holder as Head).owner, main.id, main.twin as number],
  };
}

async function arrivalOf(writer: DefinitionWriter, entry: FileEntry, isMain: boolean): Promise<Arrival> {
  const id = entry.id ?? uuidv7();
  const holder = await writer.parts.library.find(writer.owner, id);
  const version = entry.isDraft ? holder?.summary.version : holder?.runnable?.version;
  if (!holder || version === undefined) return { ...entry, id, holder, twin: undefined };
  // A slot that holds a built-in workflow means this host's, whatever release the file came from.
  const isTwin =
    (!isMain && entry.isSystem && holder.owner === "system") ||
    isEmptyDiff(
      await finishInSlices(
        compareDefinitions(await writer.contentAt([holder.owner, id, version]), entry.content as DefinitionContent),
        writer.parts.clock,
      ),
    );
  return { ...entry, id, holder, twin: isTwin ? version : undefined };
}

/** New ids for the clashes, and for each stored workflow that would otherwise go on using the one that clashed. */
function copiesFor(clashes: readonly string[], arrivals: readonly Arrival[]): Map<string, string> {
  const copies = new Map(clashes.map((id) => [id, uuidv7()]));
  const twins = arrivals
    .filter(({ twin }) => twin !== undefined)
    .map(({ id, content }) => ({ id, uses: new Set(nodeFieldValues(content, "sub_def_id")) }));
  for (const copied of copies.keys()) {
    for (const { id, uses } of twins) if (uses.has(copied) && !copies.has(id)) copies.set(id, uuidv7());
  }
  return copies;
}

function rewired(content: JsonObject, newIds: ReadonlyMap<string, string>): JsonObject {
  if (!Array.isArray(content.nodes)) return content;
  const nodes = content.nodes.map((node) => {
    const sub_def_id = newIds.get(getOwn(node, "sub_def_id") as string);
    return isObject(node) && sub_def_id !== undefined ? { ...node, sub_def_id } : node;
  });
  return { ...content, nodes };
}

async function replacement(writer: DefinitionWriter, { id, isDraft }: Arrival, content: JsonObject): Promise<Revision> {
  const head = await writer.writableHead(id);
  if (head.summary.source_type === "system_fork") refuseLockedChanges(await writer.contentAt(newestPin(head)), content);
  return revisionOf(head, content, isDraft);
}

async function newcomer(
  writer: DefinitionWriter,
  { id, parentId, isDraft }: Arrival,
  content: JsonObject,
): Promise<Revision> {
  const origin =
    parentId === undefined
      ? ({ source_type: "user", parent_def_id: null } as const)
      : ({
          source_type: "system_fork",
          parent_def_id: parentId,
          base: await baseOf(writer, parentId, content),
        } as const);
  return writer.firstVersion({ id, draft: isDraft, ...origin }, content);
}

/** The newest version of the parent whose backbone the fork has. Versions are numbered afresh in each database. */
async function baseOf(writer: DefinitionWriter, parentId: string, fork: JsonObject): Promise<number> {
  const parent = await writer.parts.library.find("system", parentId);
  if (!parent) {
    const message = `The file holds a fork of the system workflow ${quote(parentId)}, which this engine does not have. Add it to systemDefinitions.`;
    throw new FredicaError("definition_not_found", message, { id: parentId });
  }
  const backboneAt = async (version: number): Promise<DefinitionContent> =>
    forkOf(await writer.contentAt(["system", parentId, version]));
  const newest = parent.summary.version;
  // After a rollback, later versions are stored than the one in use.
  const stored = (await writer.parts.library.readHead("system", parentId)) as Head;
  const all = Array.from({ length: stored.summary.version }, (_, back) => stored.summary.version - back);
  for (const version of new Set([newest, ...all])) {
    if (forkViolations(await backboneAt(version), fork).length === 0) return version;
  }
  refuseLockedChanges(await backboneAt(newest), fork);
  return newest;
}

/** Gives the main workflow's groundwork, if that was checked. */
async function refuseErrors(
  writer: DefinitionWriter,
  revisions: ReadonlyMap<Arrival, Revision>,
  main: Arrival,
): Promise<Groundwork | undefined> {
  const refuse = (arrival: Arrival, errors: readonly Problem[]): void => {
    const subject = arrival === main ? "The workflow" : `The sub-workflow ${quote(arrival.id)}`;
    if (errors.length > 0) throw invalidDefinition(errors, subject);
  };
  const incoming = new Map<string, Definition>();
  for (const [arrival, { next }] of revisions) {
    if (next.draft) continue;
    // None may be followed as a sub-workflow before its shape is known to be sound.
    if (revisions.size > 1) refuse(arrival, (await writer.parts.checker.check(next.id, next.content)).errors);
    incoming.set(next.id, { ...next.content, source_type: next.source_type } as Definition);
  }
  const uses = [...incoming.values()].flatMap((definition) => nodeFieldValues(definition, "sub_def_id"));
  const stored = await writer.subWorkflowsOf({ nodes: uses.map((sub_def_id) => ({ sub_def_id })) });
  const find = (id: string): Definition | undefined => incoming.get(id) ?? stored(id);
  let ofMain: Groundwork | undefined;
  for (const [arrival, { next }] of revisions) {
    if (next.draft) continue;
    const definition = { ...next.content, id: next.id } as JsonObject;
    const { errors, groundwork } = await writer.check(definition, next.source_type === "system_fork", find);
    refuse(arrival, errors);
    if (arrival === main) ofMain = groundwork;
  }
  return ofMain;
}
