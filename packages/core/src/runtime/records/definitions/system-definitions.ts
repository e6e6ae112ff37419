import type { DefinitionContent } from "../../../model/definition";
import { quote } from "../../../model/suggest";
import { invalidDefinition, readDefinition } from "../../../model/validation/validate";
import { writeOne } from "../../ports/guarded-store";
import type { Settings } from "../../ports/settings";
import type { StoreConnection, StoredDocument } from "../../ports/store";
import { fingerprint } from "../receipts";
import type { Checker } from "./checker";
import { type Library, nodeFieldValues } from "./library";
import { headDocument, nextVersion } from "./next-version";

/** Checks the host's built-in workflows, stores each new form as a version, and has this process use the forms given. */
export async function installSystemDefinitions(
  { systemDefinitions, host, clock, concurrency }: Settings,
  store: StoreConnection,
  library: Library,
  checker: Checker,
): Promise<void> {
  const contents = new Map<string, DefinitionContent>();
  for (const input of systemDefinitions) {
    const { id, ...content } = readDefinition(input, host.limits);
    contents.set(id as string, content as DefinitionContent);
  }

  for (let isStored = false; !isStored; ) {
    const documents: StoredDocument[] = [];
    for (const [id, content] of contents) documents.push(...(await install(library, id, content, clock.now() / 1000)));
    // A worker's executors may have changed. For a short command, checking the same again is a third of its time.
    if (documents.length > 0 || concurrency > 0) await refuseErrors(checker, contents);
    isStored = documents.length === 0 || (await writeOne(store, { documents }));
  }
}

/** Has this process use the form, and gives the documents that make it the one for processes that were given none. */
async function install(
  library: Library,
  id: string,
  content: DefinitionContent,
  at: number,
): Promise<StoredDocument[]> {
  const head = await library.readHead("system", id);
  const hash = fingerprint(content);
  const version = (head?.seen?.indexOf(hash) ?? -1) + 1;
  const uses = nodeFieldValues(content, "sub_def_id");
  if (!head || version === 0) {
    const seen = [...(head?.seen ?? []), hash];
    const stamp = { owner: "system", id, source_type: "system", parent_def_id: null } as const;
    const { summary, documents } = nextVersion(head, { ...stamp, content, seen }, at);
    library.given.set(id, { summary, uses });
    return documents;
  }
  const isNewest = version === head.summary.version;
  const form = { summary: isNewest ? head.summary : await library.readSummary(["system", id, version]), uses };
  library.given.set(id, form);
  if (version === (head.lastGiven ?? head).summary.version) return [];
  return [headDocument({ ...head, revision: head.revision + 1, lastGiven: isNewest ? undefined : form })];
}

async function refuseErrors(checker: Checker, contents: ReadonlyMap<string, DefinitionContent>): Promise<void> {
  // Each is first checked alone, so that none is followed as a sub-workflow before its shape is known to be sound.
  for (const find of [undefined, (id: string) => contents.get(id)]) {
    for (const [id, content] of contents) {
      const { errors } = await checker.check(id, content, find);
      // The workers that have a task type may start after this process. A run's start checks again.
      const faults = errors.filter(({ code }) => code !== "unknown_task_type");
      if (faults.length > 0) throw invalidDefinition(faults, `The system workflow ${quote(id)}`);
    }
  }
}
