import type { DefinitionContent } from "../../model/definition";
import { quote } from "../../model/suggest";
import { invalidDefinition, readDefinition } from "../../model/validation/validate";
import { writeOne } from "../guarded-store";
import type { Settings } from "../options";
import { fingerprint } from "../receipts";
import type { StoreConnection } from "../store";
import type { Checker } from "./checker";
import type { Library } from "./library";
import { nextVersion } from "./next-version";

/** Checks the host's built-in workflows, and stores each that has never been seen in this form as a new version. */
export async function installSystemDefinitions(
  { systemDefinitions, host, clock }: Settings,
  store: StoreConnection,
  library: Library,
  checker: Checker,
): Promise<void> {
  const contents = new Map<string, DefinitionContent>();
  for (const input of systemDefinitions) {
    const { id, ...content } = readDefinition(input, host.limits);
    contents.set(id as string, content as DefinitionContent);
  }

  // Each is first checked alone, so that none is followed as a sub-workflow before its shape is known to be sound.
  for (const followsSlots of [false, true]) {
    for (const [id, content] of contents) {
      const { errors } = await checker.check(
        id,
        content,
        followsSlots ? (childId) => contents.get(childId) : undefined,
      );
      // The workers that have a task type may start after this process. A run's start checks again.
      const faults = errors.filter(({ code }) => code !== "unknown_task_type");
      if (faults.length > 0) throw invalidDefinition(faults, `The system workflow ${quote(id)}`);
    }
  }

  for (let isStored = false; !isStored; ) {
    const documents = [];
    for (const [id, content] of contents) {
      const head = await library.readHead("system", id);
      const hash = fingerprint(content);
      if (head?.seen?.includes(hash)) continue;
      const seen = [...(head?.seen ?? []), hash];
      const version = { owner: "system", id, source_type: "system", parent_def_id: null, content, seen } as const;
      documents.push(...nextVersion(head, version, clock.now() / 1000).documents);
    }
    isStored = documents.length === 0 || (await writeOne(store, { documents }));
  }
}
