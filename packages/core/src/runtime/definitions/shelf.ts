import type { Definition, DefinitionContent } from "../../model/definition";
import { FredicaError } from "../../model/errors";
import { forksInSlots, forkViolations } from "../../model/fork";
import { isObject, type JsonObject } from "../../model/json";
import { quote } from "../../model/suggest";
import type { ValidationResult } from "../../model/validation/problems";
import { invalidDefinition } from "../../model/validation/validate";
import type { Work } from "../../model/work";
import { finishInSlices, nextTurn } from "../clock";
import { writeOne } from "../guarded-store";
import { fingerprint, type Receipt } from "../receipts";
import type { Runtime } from "../runtime";
import {
  contentOf,
  type Head,
  type NewVersion,
  nextVersion,
  nodeFieldValues,
  type Owner,
  ownerOf,
  type Pin,
} from "./library";

/** In characters. Each step in saving a workflow of this size takes some milliseconds. */
const LARGE = 250_000;
const HASHED_AT_ONCE = 200;

/** A version to store, and the head that it must still follow. */
export interface Revision {
  readonly previous: Head | undefined;
  readonly next: NewVersion;
}

/** What a call stores, all or none. It answers with the version `kept` if it has one, and else with the first revision. */
export interface Saving {
  readonly revisions: readonly Revision[];
  readonly kept?: Pin | undefined;
}

export function newestPin({ owner, summary }: Head): Pin {
  return [owner, summary.id, summary.version];
}

export function revisionOf(previous: Head, content: object, draft: boolean, base?: number): Revision {
  const { id, source_type, parent_def_id } = previous.summary;
  const { owner } = previous;
  return {
    previous,
    next: { owner, id, source_type, parent_def_id, draft, base, content: content as DefinitionContent },
  };
}

/** One owner's definitions, with the rules that every way of changing them shares. */
export class Shelf {
  readonly owner: Owner;

  constructor(
    readonly runtime: Runtime,
    private readonly tenantId: string | null,
  ) {
    this.owner = ownerOf(tenantId);
  }

  /** Calls `prepare` again if what it read has changed by the time of the write. */
  async save(requestId: string | null | undefined, body: unknown, prepare: () => Promise<Saving>): Promise<Definition> {
    const { receipts, library, clock, store, planner, hub } = this.runtime;
    return receipts.write(this.tenantId, {
      requestId,
      body: requestId ? await finishInSlices(condensed(body), clock) : undefined,
      replay: (pin: Pin) => library.readVersion(pin),
      attempt: async (receipt: Receipt<Pin>): Promise<Definition | undefined> => {
        const { revisions, kept } = await prepare();
        // Checking, storing and planning a large workflow each take a while.
        await nextTurn(clock);
        const versions = revisions.map(({ previous, next }) => nextVersion(previous, next, clock.now() / 1000));
        const first = versions[0] as ReturnType<typeof nextVersion>;
        const documents = [...versions.flatMap((version) => version.documents), ...receipt(kept ?? first.pin)];
        const isLarge = documents.reduce((size, { body }) => size + body.length, 0) > LARGE;
        if (isLarge) await nextTurn(clock);
        if (documents.length > 0 && !(await writeOne(store, { documents }))) return undefined;
        if (isLarge) await nextTurn(clock);
        if (kept) return library.readVersion(kept);
        const { draft, source_type, content } = (revisions[0] as Revision).next;
        const wasCheckedWhole = !draft && source_type === "user" && nodeFieldValues(content, "sub_def_id").length === 0;
        if (wasCheckedWhole) await planner.warm(first.pin).catch(hub.report);
        if (isLarge) await nextTurn(clock);
        return JSON.parse(first.documents[0].body);
      },
    });
  }

  async firstVersion(stamp: Omit<NewVersion, "owner" | "content">, content: object): Promise<Revision> {
    const { library } = this.runtime;
    const previous = await library.readHead(this.owner, stamp.id);
    if ((previous && !previous.deleted) || (await library.readHead("system", stamp.id))) {
      const message = `A workflow with the id ${quote(stamp.id)} exists. Update it, or choose another id.`;
      throw new FredicaError("definition_exists", message, { id: stamp.id });
    }
    return { previous, next: { ...stamp, owner: this.owner, content: content as DefinitionContent } };
  }

  /** The version after `previous`, whose content `rewrite` makes from the stored one. Locks and validation apply. */
  async revise(
    previous: Head,
    draft: boolean,
    rewrite: (stored: DefinitionContent) => Promise<JsonObject> | JsonObject,
  ): Promise<Saving> {
    const stored = await this.contentAt(newestPin(previous));
    const content = await rewrite(stored);
    const isFork = previous.summary.source_type === "system_fork";
    if (isFork) refuseLockedChanges(stored, content);
    if (!draft) await this.refuseErrors({ id: previous.summary.id, ...content }, isFork);
    return { revisions: [revisionOf(previous, content, draft)] };
  }

  async contentAt(pin: Pin): Promise<DefinitionContent> {
    return contentOf(await this.runtime.library.readVersion(pin));
  }

  async writableHead(id: string, expectedVersion?: number | null): Promise<Head> {
    const head = await this.runtime.library.require(this.owner, id);
    if (head.owner === "system") {
      const message = `${quote(id)} is a system workflow, which cannot be changed. Fork it, and change the fork.`;
      throw new FredicaError("definition_read_only", message, { id });
    }
    const { version } = head.summary;
    if (expectedVersion && expectedVersion !== version) throw versionConflict(id, expectedVersion, version);
    return head;
  }

  async refuseErrors(definition: JsonObject, isFork: boolean): Promise<void> {
    const { errors } = await this.check(definition, isFork, await this.subWorkflowsOf(definition));
    if (errors.length > 0) throw invalidDefinition(errors);
  }

  /** Finds the stored sub-workflows that a definition would get if it were started now. */
  async subWorkflowsOf(definition: object): Promise<(id: string) => Definition | undefined> {
    const bundle = await this.runtime.planner.bundleFor(this.owner, definition);
    return (id) => bundle.find(this.owner, id)?.definition;
  }

  async check(
    definition: JsonObject,
    isFork: boolean,
    find: (id: string) => Definition | undefined,
  ): Promise<ValidationResult> {
    const { errors, warnings } = await this.runtime.checker.check(undefined, definition, find);
    return { errors: isFork ? [...forksInSlots(definition, find), ...errors] : errors, warnings };
  }
}

/** A request with each long list, such as the nodes, hashed piece by piece. What is left is quick to hash for a receipt. */
function* condensed(value: unknown): Work<unknown> {
  const parts: unknown[] = [];
  if (isObject(value)) {
    for (const [key, field] of Object.entries(value)) parts.push([key, yield* condensed(field)]);
    return Object.fromEntries(parts as [string, unknown][]);
  }
  if (!Array.isArray(value)) return value;
  if (value.length <= HASHED_AT_ONCE) {
    for (const item of value) parts.push(yield* condensed(item));
    return parts;
  }
  for (let start = 0; start < value.length; start += HASHED_AT_ONCE) {
    parts.push(fingerprint(value.slice(start, start + HASHED_AT_ONCE)));
    yield;
  }
  return parts;
}

export function versionConflict(id: string, expected: number, current: number, kind = "workflow"): FredicaError {
  const message = `The ${kind} ${quote(id)} is at version ${current}, not ${expected}. Read it again, then retry.`;
  return new FredicaError("version_conflict", message, { id, expected_version: expected, current_version: current });
}

export function refuseLockedChanges(stored: DefinitionContent, next: JsonObject): void {
  const errors = forkViolations(stored, next);
  if (errors.length === 0) return;
  const allowed = "It may change its name, its description, positions, and each slot's sub-workflow and mappings.";
  throw new FredicaError("fork_locked", `${errors[0]?.message} ${allowed}`, { errors });
}
