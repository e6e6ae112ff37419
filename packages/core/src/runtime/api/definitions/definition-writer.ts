import type { Definition, DefinitionContent } from "../../../model/definition";
import { FredicaError } from "../../../model/errors";
import { forksInSlots, forkViolations } from "../../../model/fork";
import type { JsonObject } from "../../../model/json";
import { quote } from "../../../model/suggest";
import type { Problem } from "../../../model/validation/problems";
import { invalidDefinition } from "../../../model/validation/validate";
import { finishInSlices, nextTurn } from "../../ports/clock";
import { writeOne } from "../../ports/guarded-store";
import type { Groundwork, Verdict } from "../../records/definitions/checker";
import {
  contentOf,
  type Head,
  nodeFieldValues,
  type Owner,
  ownerOf,
  type Pin,
} from "../../records/definitions/library";
import { parseApart, pauseIfLong } from "../../records/definitions/long-steps";
import { type NewVersion, nextVersion } from "../../records/definitions/next-version";
import type { Receipt } from "../../records/receipts";
import { versionConflict } from "../../records/request-checks";
import type { Parts } from "../start";
import { brokenSchedules } from "./broken-schedules";
import { condensed } from "./condensed";

/** What a change to a workflow adds to its answer. */
export interface Warned {
  /** Present if a schedule can no longer start. Each has the code `schedule_unstartable`. */
  warnings?: Problem[];
}

export type SavedDefinition = Definition & Warned;

/** A version to store, and the head that it must still follow. */
export interface Revision {
  readonly previous: Head | undefined;
  readonly next: NewVersion;
}

/** What a call stores, all or none. It answers with the version `kept` if it has one, and else with the first revision. */
export interface Saving {
  readonly revisions: readonly Revision[];
  readonly kept?: Pin | undefined;
  /** Of the first revision, if that was checked. */
  readonly groundwork?: Groundwork | undefined;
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

export type DefinitionParts = Pick<Parts, "store" | "clock" | "hub" | "receipts" | "library" | "planner" | "checker">;

/** One owner's definitions, with the rules that every way of changing them shares. */
export class DefinitionWriter {
  readonly owner: Owner;

  constructor(
    readonly parts: DefinitionParts,
    private readonly tenantId: string | null,
  ) {
    this.owner = ownerOf(tenantId);
  }

  /** Calls `prepare` again if what it read has changed by the time of the write. */
  async save(
    requestId: string | null | undefined,
    body: unknown,
    prepare: () => Promise<Saving>,
  ): Promise<SavedDefinition> {
    const { receipts, library, clock, store, planner, hub } = this.parts;
    return receipts.write(this.tenantId, {
      requestId,
      body: requestId ? await finishInSlices(condensed(body), clock) : undefined,
      replay: async (pin: Pin) => {
        const definition = await library.readVersion(pin);
        return { ...definition, ...(await this.warningsFor([definition])) };
      },
      attempt: async (receipt: Receipt<Pin>): Promise<SavedDefinition | undefined> => {
        const { revisions, kept, groundwork } = await prepare();
        // Checking, storing and planning a large workflow each take a while.
        await nextTurn(clock);
        const versions = revisions.map(({ previous, next }) => nextVersion(previous, next, clock.now() / 1000));
        const first = versions[0] as ReturnType<typeof nextVersion>;
        const documents = [...versions.flatMap((version) => version.documents), ...receipt(kept ?? first.pin)];
        const warned = await this.warningsFor(versions.map(({ definition }) => definition));
        const characters = documents.reduce((sum, { body }) => sum + body.length, 0);
        await pauseIfLong(characters, clock);
        if (documents.length > 0 && !(await writeOne(store, { documents }))) return undefined;
        await pauseIfLong(characters, clock);
        if (kept) return { ...(await library.readVersion(kept)), ...warned };
        const { pin, definition } = first;
        const { body: text } = first.documents[0];
        // A slot's sub-workflow may change before a run starts.
        if (groundwork && nodeFieldValues(definition, "sub_def_id").length === 0) {
          await planner.warm(pin, { definition, characters: text.length }, groundwork).catch(hub.report);
        }
        return Object.assign(await parseApart<Definition>(text, clock), warned);
      },
    });
  }

  /** Of these versions as the newest, and of the deletion of these ids. A draft changes nothing that runs. */
  async warningsFor(versions: readonly Definition[], deleted: readonly string[] = []): Promise<Warned> {
    const changes = new Map<string, Definition | undefined>(deleted.map((id) => [id, undefined]));
    for (const version of versions) if (!version.draft) changes.set(version.id, version);
    const warnings = changes.size === 0 ? [] : await brokenSchedules(this.parts, this.tenantId, changes);
    return warnings.length === 0 ? {} : { warnings };
  }

  async firstVersion(stamp: Omit<NewVersion, "owner" | "content">, content: object): Promise<Revision> {
    const { library } = this.parts;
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
    const groundwork = draft ? undefined : await this.refuseErrors({ id: previous.summary.id, ...content }, isFork);
    return { revisions: [revisionOf(previous, content, draft)], groundwork };
  }

  async contentAt(pin: Pin): Promise<DefinitionContent> {
    return contentOf(await this.parts.library.readVersion(pin));
  }

  async writableHead(id: string, expectedVersion?: number | null): Promise<Head> {
    const head = await this.parts.library.require(this.owner, id);
    if (head.owner === "system") {
      const message = `${quote(id)} is a system workflow, which cannot be changed. Fork it, and change the fork.`;
      throw new FredicaError("definition_read_only", message, { id });
    }
    const { version } = head.summary;
    if (expectedVersion && expectedVersion !== version) throw versionConflict(id, expectedVersion, version);
    return head;
  }

  async refuseErrors(definition: JsonObject, isFork: boolean): Promise<Groundwork> {
    const { errors, groundwork } = await this.check(definition, isFork, await this.subWorkflowsOf(definition));
    if (errors.length > 0) throw invalidDefinition(errors);
    return groundwork;
  }

  /** Finds the stored sub-workflows that a definition would get if it were started now. */
  async subWorkflowsOf(definition: object): Promise<(id: string) => Definition | undefined> {
    const bundle = await this.parts.planner.bundleFor(this.owner, definition);
    return (id) => bundle.find(this.owner, id)?.definition;
  }

  async check(definition: JsonObject, isFork: boolean, find: (id: string) => Definition | undefined): Promise<Verdict> {
    const verdict = await this.parts.checker.check(undefined, definition, find);
    return isFork ? { ...verdict, errors: [...forksInSlots(definition, find), ...verdict.errors] } : verdict;
  }
}

export function refuseLockedChanges(stored: DefinitionContent, next: JsonObject): void {
  const errors = forkViolations(stored, next);
  if (errors.length === 0) return;
  const allowed = "It may change its name, its description, positions, and each slot's sub-workflow and mappings.";
  throw new FredicaError("fork_locked", `${errors[0]?.message} ${allowed}`, { errors });
}
