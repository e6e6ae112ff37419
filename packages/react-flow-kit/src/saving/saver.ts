import { isSame } from "../state/compare";
import { Observable } from "../state/observable";
import { newRequestId } from "../ui/request-id";

export interface Versioned {
  id: string;
  version: number;
  draft?: boolean;
}

interface WriteOptions {
  request_id: string;
  draft?: true;
}

/** Where one kind of document is kept, such as workflows or networks. */
export interface Storage<Stored, Content> {
  create(content: Content, options: WriteOptions): Promise<Stored>;
  /** `from` is the version that the edits started from, and `baseline` its content. */
  update(content: Content, options: WriteOptions, from: Stored, baseline: Content): Promise<Stored>;
  get(id: string): Promise<Stored>;
}

export type SaveTrouble<Stored> =
  /** It may or may not have been stored. The next save sends the same request first. */
  | { kind: "unanswered"; error: Error }
  | { kind: "conflict"; theirs: Stored }
  | { kind: "deleted" }
  | { kind: "refused"; error: Error };

export interface SaveState<Stored, Content> {
  /** The version that the edits started from. Undefined until a new document is saved. */
  stored: Stored | undefined;
  /** That version as the editor holds it. */
  baseline: Content;
  busy: boolean;
  trouble: SaveTrouble<Stored> | undefined;
}

/** A write, whole: sending it again changes nothing twice. */
interface Write<Stored, Content> {
  readonly request_id: string;
  readonly draft: boolean;
  readonly content: Content;
  send(options: WriteOptions): Promise<Stored>;
}

const DELETED = ["definition_not_found", "network_not_found"];
/** These come only after the engine has looked for the request's id, so they say that nothing was stored. */
const REFUSALS = [...DELETED, "invalid_definition", "version_conflict", "definition_read_only", "fork_locked"];
/** These say that this try stored nothing, and nothing of an earlier one. */
const TURNED_AWAY = [
  "unauthenticated",
  "unauthorized",
  "forbidden",
  "other_account",
  "body_too_large",
  "limit_exceeded",
  "invalid_request",
];
const RETRY_DELAYS_MS = [500, 2000];

export const HELD_BACK = new Error("A field holds text that is not applied.");

const codeOf = (error: unknown): string => String((error as { code?: unknown } | undefined)?.code);

export const saysDeleted = (error: unknown): boolean => DELETED.includes(codeOf(error));

/** Stores versions of one document, one write at a time. Its methods give undefined when there is `trouble`. */
export class Saver<Stored extends Versioned, Content> extends Observable<SaveState<Stored, Content>> {
  onSaved: ((stored: Stored) => void) | undefined;
  /** While it is set, nothing is saved, as the content is not all that the user has typed. */
  isHeldBack = false;
  private unanswered: Write<Stored, Content> | undefined;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly storage: () => Storage<Stored, Content>,
    stored: Stored | undefined,
    baseline: Content,
    private readonly retryDelaysMs: readonly number[] = RETRY_DELAYS_MS,
  ) {
    super({ stored, baseline, busy: false, trouble: undefined });
  }

  /** Saves a version, or a draft if the engine finds errors. With `toRun`, a draft that has not changed is tried again. */
  save(content: Content, { toRun = false } = {}): Promise<Stored | undefined> {
    return this.inTurn(async () => {
      const { stored, baseline } = this.state;
      if (!stored) return this.create(content);
      if (isSame(content, baseline) && !(toRun && stored.draft)) return stored;
      return this.write((options) => this.storage().update(content, options, stored, baseline), content);
    });
  }

  /** Saves under a new id, which later saves then use. */
  saveCopy(content: Content): Promise<Stored | undefined> {
    return this.inTurn(async () => (isSame(content, this.state.baseline) && this.state.stored) || this.create(content));
  }

  /** Goes on from a version that was stored some other way. */
  adopt(stored: Stored, baseline: Content): void {
    this.unanswered = undefined;
    this.set({ stored, baseline, trouble: undefined });
  }

  /** False too if the server does not say. */
  isDeleted(id: string): Promise<boolean> {
    return this.storage()
      .get(id)
      .then(() => false, saysDeleted);
  }

  private create(content: Content): Promise<Stored> {
    return this.write((options) => this.storage().create(content, options), content);
  }

  private inTurn(work: () => Promise<Stored>): Promise<Stored | undefined> {
    const turn = this.queue.then(async () => {
      this.set({ busy: true, trouble: undefined });
      try {
        if (this.unanswered) await this.deliver(this.unanswered);
        if (this.isHeldBack) throw HELD_BACK;
        return await work();
      } catch (error) {
        this.set({ trouble: await this.troubleOf(error as Error) });
        return undefined;
      } finally {
        this.set({ busy: false });
      }
    });
    this.queue = turn;
    return turn;
  }

  private write(send: Write<Stored, Content>["send"], content: Content): Promise<Stored> {
    return this.deliver({ request_id: newRequestId(), draft: false, send, content });
  }

  private async deliver(write: Write<Stored, Content>): Promise<Stored> {
    const { request_id, draft } = write;
    let stored: Stored | undefined;
    for (let tries = 0; !stored; tries++) {
      try {
        stored = await write.send({ request_id, ...(draft && { draft }) });
      } catch (error) {
        const code = codeOf(error);
        if (TURNED_AWAY.includes(code)) throw error;
        this.unanswered = REFUSALS.includes(code) ? undefined : write;
        if (code === "invalid_definition" && !draft)
          return this.deliver({ ...write, request_id: newRequestId(), draft: true });
        const delay = this.retryDelaysMs[tries];
        if (!this.unanswered || delay === undefined) throw error;
        await new Promise((resolve) => setTimeout(resolve, delay));
      }
    }
    this.adopt(stored, write.content);
    this.onSaved?.(stored);
    return stored;
  }

  private async troubleOf(error: Error): Promise<SaveTrouble<Stored>> {
    const { stored } = this.state;
    if (this.unanswered) return { kind: "unanswered", error };
    if (stored && saysDeleted(error)) return { kind: "deleted" };
    if (!stored || codeOf(error) !== "version_conflict") return { kind: "refused", error };
    try {
      return { kind: "conflict", theirs: await this.storage().get(stored.id) };
    } catch {
      return { kind: "refused", error };
    }
  }
}
