import { uuidv7 } from "uuidv7";
import type { Definition, DefinitionSummary } from "../../../model/definition";
import { compareDefinitions, type DefinitionDiff } from "../../../model/diff";
import { FredicaError } from "../../../model/errors";
import { forkOf } from "../../../model/fork";
import { upgradedFork } from "../../../model/fork-upgrade";
import { isObject, type JsonObject } from "../../../model/json";
import { identifierSchema } from "../../../model/nodes/fields";
import { quote } from "../../../model/suggest";
import type { ValidationResult } from "../../../model/validation/problems";
import { refusalAsResult } from "../../../model/validation/validate";
import { finishInSlices } from "../../ports/clock";
import { writeOne } from "../../ports/guarded-store";
import type { Settings } from "../../ports/settings";
import type { Page } from "../../ports/store";
import type { PageQuery } from "../../records/collections";
import { contentOf, type Head, hasSlotFor, type Owner, ownerOf, searchPath } from "../../records/definitions/library";
import { headDocument } from "../../records/definitions/next-version";
import { badCursor, DEFAULT_PAGE_SIZE, idArgument, type WriteOptions } from "../../records/request-checks";
import { checkCall } from "../check-call";
import type { DefinitionParts } from "./definition-writer";
import { DefinitionWriter, newestPin, revisionOf, type SavedDefinition, type Warned } from "./definition-writer";
import { planImport } from "./import-plan";
import { Reader } from "./reader";
import {
  type CreateDefinitionRequest,
  type DefinitionQuery,
  type DiffRequest,
  definitionRequestSchemas,
  type ForkOptions,
  type ImportRequest,
  type RestoreRequest,
  type UpdateDefinitionRequest,
  type UpgradeForkOptions,
  type VersionChoice,
} from "./requests";
import { exportFile, readFile, type WorkflowFile } from "./workflow-file";

export interface DeletedDefinition extends Warned {
  /** The ids of the workflows whose slots use it. They cannot start until those slots are changed. */
  referenced_by: string[];
}

function check(call: keyof typeof definitionRequestSchemas, request: unknown): void {
  checkCall(call, definitionRequestSchemas[call], request);
}

/** For a call that takes an id and then options. Gives a copy of them, which the caller cannot change meanwhile. */
function optionsOf<Options>(call: keyof typeof definitionRequestSchemas, id: string, options: Options): Options {
  checkCall(call, idArgument, { id });
  check(call, options);
  return { ...options };
}

/** `engine.definitions`. */
export class Definitions {
  private readonly owner: Owner;
  private readonly reader: Reader;

  /** @internal */
  constructor(
    private readonly parts: () => Promise<DefinitionParts>,
    private readonly settings: Settings,
    private readonly tenantId: string | null,
  ) {
    this.owner = ownerOf(tenantId);
    this.reader = new Reader(settings.host.limits, settings.clock);
  }

  /** Every problem at once. It does not throw for a bad definition, and saves nothing. */
  async validate(definition: unknown): Promise<ValidationResult> {
    const isFork = isObject(definition) && definition.source_type === "system_fork";
    try {
      const content = await this.read(definition);
      const writer = await this.writer();
      const { errors, warnings } = await writer.check(content, isFork, await writer.subWorkflowsOf(content));
      const isRunnable = errors.length === 0 && content.id !== undefined;
      const warned = await writer.warningsFor(isRunnable ? [content as unknown as Definition] : []);
      return { errors, warnings: [...warnings, ...(warned.warnings ?? [])] };
    } catch (error) {
      return refusalAsResult(error);
    }
  }

  async create(request: CreateDefinitionRequest): Promise<SavedDefinition> {
    const options = { request_id: request?.request_id, draft: request?.draft };
    check("definitions.create", options);
    const definition = await this.read(request);
    const writer = await this.writer();
    const { id = uuidv7(), ...content } = definition;
    // Even a draft needs a sound id.
    const draft = options.draft === true && identifierSchema.safeParse(id).success;
    return writer.save(options.request_id, ["definitions.create", definition, draft], async () => {
      const groundwork = draft ? undefined : await writer.refuseErrors({ id, ...content }, false);
      const stamp = { id: id as string, source_type: "user", parent_def_id: null, draft } as const;
      return { revisions: [await writer.firstVersion(stamp, content)], groundwork };
    });
  }

  /** The newest version, which may be a draft, or an earlier one. */
  async get(id: string, given: VersionChoice = {}): Promise<Definition> {
    const options = optionsOf("definitions.get", id, given);
    const { library } = await this.parts();
    const { owner, summary } = await library.require(this.owner, id);
    return library.readVersion([owner, id, options.version ?? summary.version]);
  }

  /** System workflows first, and within each kind by id. Generated ids sort by age. */
  async list(query: DefinitionQuery = {}): Promise<Page<DefinitionSummary>> {
    check("definitions.list", query);
    const { library } = await this.parts();
    const owners = searchPath(this.owner).reverse();
    const cursor = /^([01]):([^\0]*)$/.exec(query.cursor ?? "0:");
    if (!cursor) throw badCursor("definitions.list");

    const items: DefinitionSummary[] = [];
    let last: string | null = null;
    for (let writer = Number(cursor[1]), after = cursor[2] as string; writer < owners.length; writer++, after = "") {
      for await (const head of library.heads(owners[writer] as Owner, after)) {
        const { summary } = head;
        if (query.uses && !hasSlotFor(head, query.uses)) continue;
        if (query.source_type && summary.source_type !== query.source_type) continue;
        if (items.length === (query.limit ?? DEFAULT_PAGE_SIZE)) return { items, next_cursor: last };
        items.push(summary);
        last = `${writer}:${summary.id}`;
      }
    }
    return { items, next_cursor: null };
  }

  async update(request: UpdateDefinitionRequest): Promise<SavedDefinition> {
    check("definitions.update", request);
    const { id, expected_version, request_id, draft, ...fields } = request;
    const changes = await this.reader.copy(fields);
    const writer = await this.writer();
    return writer.save(request_id, ["definitions.update", id, expected_version, changes, draft === true], async () =>
      writer.revise(await writer.writableHead(id, expected_version), draft === true, (stored) =>
        this.reader.adopt({ ...stored, ...changes }),
      ),
    );
  }

  /** Copies a system workflow. Only the copy's slots can be changed. */
  async fork(id: string, given: ForkOptions = {}): Promise<Definition> {
    const options = optionsOf("definitions.fork", id, given);
    const writer = await this.writer();
    return writer.save(options.request_id, ["definitions.fork", id, options], async () => {
      const parent = await writer.parts.library.require(this.owner, id);
      if (parent.owner !== "system") {
        const message = `Only a system workflow can be forked, and ${quote(id)} is not one. Update it, or create a copy.`;
        throw new FredicaError("definition_not_forkable", message, { id });
      }
      const content = forkOf(await writer.contentAt(newestPin(parent)));
      const base = parent.summary.version;
      const stamp = { id: options.id ?? uuidv7(), source_type: "system_fork", parent_def_id: id, base } as const;
      return { revisions: [await writer.firstVersion(stamp, { ...content, name: options.name ?? content.name })] };
    });
  }

  /** Moves a fork onto its parent's newest backbone, and keeps its choices. One that is there already stays as it is. */
  async upgradeFork(id: string, given: UpgradeForkOptions = {}): Promise<SavedDefinition> {
    const options = optionsOf("definitions.upgradeFork", id, given);
    const reset = [...(options.reset_slots ?? [])];
    const writer = await this.writer();
    return writer.save(options.request_id, ["definitions.upgradeFork", id, options], async () => {
      const head = await writer.writableHead(id, options.expected_version);
      const parentId = head.summary.parent_def_id;
      if (parentId === null) {
        throw new FredicaError("definition_not_a_fork", `${quote(id)} is not a fork, so it has no parent.`, { id });
      }
      const newest = (await writer.parts.library.require("system", parentId)).summary.version;
      if (head.base === newest && reset.length === 0) return { revisions: [], kept: newestPin(head) };
      const content = await this.read(
        upgradedFork(
          await writer.contentAt(newestPin(head)),
          await writer.contentAt(["system", parentId, head.base as number]),
          await writer.contentAt(["system", parentId, newest]),
          reset,
        ),
      );
      const draft = options.draft ?? head.summary.draft === true;
      if (!draft) await writer.refuseErrors({ id, ...content }, true);
      return { revisions: [revisionOf(head, content, draft, newest)] };
    });
  }

  /** Every version, newest first. */
  async versions(id: string, given: PageQuery = {}): Promise<Page<DefinitionSummary>> {
    const page = optionsOf("definitions.versions", id, given);
    if (page.cursor && !/^[1-9]\d*$/.test(page.cursor)) throw badCursor("definitions.versions");
    const { library } = await this.parts();
    const { owner } = await library.require(this.owner, id);
    // Another release may have stored later versions of a system workflow than this process uses.
    const { summary } = (await library.readHead(owner, id)) as Head;
    const first = Math.min(Number(page.cursor || summary.version), summary.version);
    const length = Math.min(page.limit ?? DEFAULT_PAGE_SIZE, first);
    return {
      items: await Promise.all(Array.from({ length }, (_, back) => library.readSummary([owner, id, first - back]))),
      next_cursor: first > length ? String(first - length) : null,
    };
  }

  /** `to_version` is the newest by default. */
  async diff(request: DiffRequest): Promise<DefinitionDiff> {
    check("definitions.diff", request);
    const { id, from_version, to_version } = request;
    const from = await this.get(id, { version: from_version });
    const to = await this.get(id, { version: to_version });
    return finishInSlices(compareDefinitions(from, to), this.settings.clock);
  }

  /** Saves an earlier version's content as the next version. A draft comes back as a draft, unless `draft` is false. */
  async restore(request: RestoreRequest): Promise<SavedDefinition> {
    check("definitions.restore", request);
    const { id, version, expected_version, draft, request_id } = request;
    const writer = await this.writer();
    return writer.save(request_id, ["definitions.restore", id, version, expected_version, draft], async () => {
      const head = await writer.writableHead(id, expected_version);
      const earlier = await writer.parts.library.readVersion([this.owner, id, version]);
      return writer.revise(head, draft ?? earlier.draft === true, () => this.reader.adopt(contentOf(earlier)));
    });
  }

  /** A version, by default the newest, with its sub-workflows. It names secrets, and holds none of their values. */
  async export(id: string, given: VersionChoice = {}): Promise<WorkflowFile> {
    const options = optionsOf("definitions.export", id, given);
    const { library } = await this.parts();
    const { owner, summary } = await library.require(this.owner, id);
    return exportFile(library, [owner, id, options.version ?? summary.version]);
  }

  /** Stores all of a file's workflows or none, and gives the main one. One that is here already is used as it is. */
  async import(request: ImportRequest): Promise<SavedDefinition> {
    check("definitions.import", request);
    const { file, ...options } = request;
    const entries = await readFile(file, this.reader);
    const writer = await this.writer();
    return writer.save(options.request_id, ["definitions.import", entries, options], () =>
      planImport(writer, entries, options),
    );
  }

  /** Runs that have started are not affected, as they pin their versions. */
  async delete(id: string, given: WriteOptions = {}): Promise<DeletedDefinition> {
    const options = optionsOf("definitions.delete", id, given);
    const writer = await this.writer();
    const { receipts, library, store } = writer.parts;
    return receipts.write<DeletedDefinition, DeletedDefinition>(this.tenantId, {
      requestId: options.request_id,
      body: ["definitions.delete", id],
      replay: (answer) => answer,
      attempt: async (receipt) => {
        const head = await writer.writableHead(id);
        const answer: DeletedDefinition = { referenced_by: [], ...(await writer.warningsFor([], [id])) };
        for await (const other of library.heads(this.owner, "")) {
          if (hasSlotFor(other, id)) answer.referenced_by.push(other.summary.id);
        }
        const documents = [headDocument({ ...head, revision: head.revision + 1, deleted: true }), ...receipt(answer)];
        return (await writeOne(store, { documents })) ? answer : undefined;
      },
    });
  }

  private async writer(): Promise<DefinitionWriter> {
    return new DefinitionWriter(await this.parts(), this.tenantId);
  }

  private read(request: unknown): Promise<JsonObject> {
    return this.reader.read(isObject(request) ? { ...request, request_id: undefined } : request);
  }
}
