import type { Definition, DefinitionInput, EditableDefinition } from "@fredica/core/model";
import type { KitClient } from "../../provider/client";
import { newRequestId } from "../../ui/request-id";
import { isSame } from "../state/compare";
import { Observable } from "../state/observable";
import { openDefinition } from "../state/open";

export type SaveTrouble =
  /** It may or may not have been stored. The next save sends the same request first. */
  | { kind: "unanswered"; error: Error }
  | { kind: "conflict"; theirs: Definition }
  | { kind: "deleted" }
  | { kind: "refused"; error: Error };

export interface SaveState {
  /** The version that the edits started from. Undefined until a new workflow is saved. */
  stored: Definition | undefined;
  /** That version as the editor holds it. */
  baseline: EditableDefinition;
  busy: boolean;
  trouble: SaveTrouble | undefined;
}

/** A write, whole: sending it again changes nothing twice. */
interface Write {
  readonly request_id: string;
  readonly draft: boolean;
  readonly content: EditableDefinition;
  send(options: { request_id: string; draft?: true }): Promise<Definition>;
}

/** These come only after the engine has looked for the request's id, so they say that nothing was stored. */
const REFUSALS = [
  "invalid_definition",
  "version_conflict",
  "definition_not_found",
  "definition_read_only",
  "fork_locked",
];
/** These say that this try stored nothing, and nothing of an earlier one. */
const TURNED_AWAY = ["unauthenticated", "forbidden", "body_too_large", "limit_exceeded", "invalid_request"];
const RETRY_DELAYS_MS = [500, 2000];

const codeOf = (error: unknown): string => String((error as { code?: unknown } | undefined)?.code);

/** Stores versions of one workflow, one write at a time. Its methods give undefined when there is `trouble`. */
export class Saver extends Observable<SaveState> {
  onSaved: ((definition: Definition) => void) | undefined;
  private unanswered: Write | undefined;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly api: () => KitClient["definitions"],
    stored: Definition | undefined,
    baseline: EditableDefinition,
    private readonly retryDelaysMs: readonly number[] = RETRY_DELAYS_MS,
  ) {
    super({ stored, baseline, busy: false, trouble: undefined });
  }

  /** Saves a version, or a draft if the engine finds errors. With `toRun`, a draft that has not changed is tried again. */
  save(content: EditableDefinition, { toRun = false } = {}): Promise<Definition | undefined> {
    return this.inTurn(async () => {
      const { stored, baseline } = this.state;
      if (!stored) return this.create(content);
      if (isSame(content, baseline) && !(toRun && stored.draft)) return stored;
      // In an update, a field that is left out stays as it is.
      const cleared = Object.fromEntries(Object.keys(baseline).map((field) => [field, null]));
      const request = { ...cleared, ...(content as DefinitionInput), id: stored.id, expected_version: stored.version };
      return this.write((options) => this.api().update({ ...request, ...options }), content);
    });
  }

  /** Saves under a new id, which later saves then use. */
  saveCopy(content: EditableDefinition): Promise<Definition | undefined> {
    return this.inTurn(async () => (isSame(content, this.state.baseline) && this.state.stored) || this.create(content));
  }

  /** Goes on from a version that was stored some other way, and gives it as the editor holds it. */
  adopt(stored: Definition, baseline = openDefinition(stored, this.state.baseline)): EditableDefinition {
    this.unanswered = undefined;
    this.set({ stored, baseline, trouble: undefined });
    return baseline;
  }

  private create(content: EditableDefinition): Promise<Definition> {
    return this.write((options) => this.api().create({ ...(content as DefinitionInput), ...options }), content);
  }

  private inTurn(work: () => Promise<Definition>): Promise<Definition | undefined> {
    const turn = this.queue.then(async () => {
      this.set({ busy: true, trouble: undefined });
      try {
        if (this.unanswered) await this.deliver(this.unanswered);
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

  private write(send: Write["send"], content: EditableDefinition): Promise<Definition> {
    return this.deliver({ request_id: newRequestId(), draft: false, send, content });
  }

  private async deliver(write: Write): Promise<Definition> {
    const { request_id, draft } = write;
    let stored: Definition | undefined;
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

  private async troubleOf(error: Error): Promise<SaveTrouble> {
    const { stored } = this.state;
    if (this.unanswered) return { kind: "unanswered", error };
    if (stored && codeOf(error) === "definition_not_found") return { kind: "deleted" };
    if (!stored || codeOf(error) !== "version_conflict") return { kind: "refused", error };
    try {
      return { kind: "conflict", theirs: await this.api().get(stored.id) };
    } catch {
      return { kind: "refused", error };
    }
  }
}
