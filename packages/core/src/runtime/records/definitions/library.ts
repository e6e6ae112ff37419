import type { Definition, DefinitionContent, DefinitionSummary } from "../../../model/definition";
import { FredicaError } from "../../../model/errors";
import { getOwn, type Json, listAt } from "../../../model/json";
import { quote } from "../../../model/suggest";
import type { Clock } from "../../ports/clock";
import type { StoreConnection, StoredDocument } from "../../ports/store";
import { documentsIn } from "../collections";
import { parseApart } from "./long-steps";

/** Whose definitions: the built-in ones, the host's own, or a tenant's. Each owner has its own ids. */
export type Owner = "system" | "host" | `tenant/${string}`;

export function ownerOf(tenantId: string | null): Owner {
  return tenantId === null ? "host" : `tenant/${tenantId}`;
}

/** Where an id is looked for, in order. A system workflow never uses anyone else's. */
export function searchPath(owner: Owner): Owner[] {
  return owner === "system" ? [owner] : [owner, "system"];
}

/** One version of one definition. It never changes, and outlives the definition's deletion. */
export type Pin = readonly [owner: Owner, id: string, version: number];

/** One version of a system definition. */
export interface SystemForm {
  readonly summary: DefinitionSummary;
  readonly uses: readonly string[];
}

/** What is known of a definition without reading a version. */
export interface Head {
  readonly owner: Owner;
  /** The version of the document that holds this. */
  readonly revision: number;
  /** Of the newest version. */
  readonly summary: DefinitionSummary;
  /** The newest version that is not a draft, and the sub-workflows that it uses. */
  readonly runnable: { readonly version: number; readonly uses: readonly string[] } | null;
  /** The sub-workflows that the newest version uses. */
  readonly uses: readonly string[];
  readonly deleted?: boolean;
  /** For a system definition, a fingerprint of each version. */
  readonly seen?: readonly string[] | undefined;
  /** For a system definition, the version that a process last started with, if that is not the newest. */
  readonly lastGiven?: SystemForm | undefined;
  /** For a fork, the version of its parent that its backbone comes from. */
  readonly base?: number | undefined;
}

export interface SizedVersion {
  readonly definition: Definition;
  /** The length of its JSON. */
  readonly characters: number;
}

function definitionNotFound(id: string): FredicaError {
  return new FredicaError("definition_not_found", `There is no workflow with the id ${quote(id)}.`, { id });
}

/** The values of one field of a definition's nodes. It takes a draft too, whose nodes may be anything. */
export function nodeFieldValues(definition: object, field: "sub_def_id" | "task_type"): string[] {
  const values = new Set<string>();
  for (const node of listAt(definition as Json, "nodes")) {
    const value = getOwn(node, field);
    if (typeof value === "string") values.add(value);
  }
  return [...values];
}

/** Definitions as documents: a head for each, and for each version its content and its summary. */
export class Library {
  /** The system definitions that this process was given, by id. It uses these whatever other releases have stored. */
  readonly given = new Map<string, SystemForm>();

  constructor(
    private readonly store: StoreConnection,
    private readonly clock: Clock,
  ) {}

  /** The head as it is stored. Gives a deleted definition's too, as its id goes on from its last version. */
  async readHead(owner: Owner, id: string): Promise<Head | undefined> {
    const document = await this.store.readDocument(`definitions/${owner}`, id);
    return document && JSON.parse(document.body);
  }

  async find(asker: Owner, id: string): Promise<Head | undefined> {
    for (const owner of searchPath(asker)) {
      const head = await this.readHead(owner, id);
      if (head && !head.deleted) return this.inUse(head);
    }
    return undefined;
  }

  async require(asker: Owner, id: string): Promise<Head> {
    const head = await this.find(asker, id);
    if (!head) throw definitionNotFound(id);
    return head;
  }

  async readVersion(pin: Pin): Promise<Definition> {
    return (await this.readSized(pin)).definition;
  }

  async readSized([owner, id, version]: Pin): Promise<SizedVersion> {
    const document = await this.store.readDocument(`versions/${owner}`, `${id}@${version}`);
    if (document) return { definition: await parseApart(document.body, this.clock), characters: document.body.length };
    const message = `The workflow ${quote(id)} has no version ${version}.`;
    throw new FredicaError("definition_not_found", message, { id, version });
  }

  /** Of a version that exists. */
  async readSummary([owner, id, version]: Pin): Promise<DefinitionSummary> {
    const document = await this.store.readDocument(`summaries/${owner}`, `${id}@${version}`);
    return JSON.parse((document as StoredDocument).body);
  }

  /** The definitions of one owner, by id. */
  async *heads(owner: Owner, after: string): AsyncGenerator<Head> {
    for await (const { body } of documentsIn(this.store, `definitions/${owner}`, { after })) {
      const head: Head = JSON.parse(body);
      if (!head.deleted) yield this.inUse(head);
    }
  }

  /** To this process, the version of a system definition that it uses is the newest. */
  private inUse(head: Head): Head {
    const form = head.owner === "system" && (this.given.get(head.summary.id) ?? head.lastGiven);
    return form ? { ...head, ...form, runnable: { version: form.summary.version, uses: form.uses } } : head;
  }
}

export function hasSlotFor({ uses, runnable }: Head, id: string): boolean {
  return uses.includes(id) || runnable?.uses.includes(id) === true;
}

export function contentOf(definition: Definition): DefinitionContent {
  const { id, version, source_type, parent_def_id, draft, created_at, updated_at, ...content } = definition;
  return content;
}
