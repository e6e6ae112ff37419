import { hostname } from "node:os";
import type { AgendaRow, StoreConnection } from "@fredica/core";
import { decodeHeader, OWNED_TOPIC } from "@fredica/core/internal";
import type { Workplace } from "./workplace";

const OWNERS = "cli_run_owners";
const PAGE_SIZE = 500;
const WHOLE_AGENDA = 1_000_000;

/** The command that works on a run. Workers leave such a run alone, as their folder, permissions and keys differ. */
export interface Owner extends Workplace {
  /** The `owner` of the engines that work on it. */
  key: string;
  host: string;
  /** Null once the command has left the run waiting, for another to carry on. */
  pid: number | null;
}

/** "alive" is also given for another machine's command, which cannot be seen from here. */
type OwnerState = "alive" | "left" | "killed";

export function stateOf({ host, pid }: Owner): OwnerState {
  if (pid === null) return "left";
  // Not by its lease, which also runs out while a command is suspended or a laptop sleeps.
  return host !== hostname() || exists(pid) ? "alive" : "killed";
}

/** Who owns each of the runs that commands have started. A run that is resumed elsewhere keeps its owner. */
export class RunOwners {
  constructor(private readonly store: StoreConnection) {}

  /** Undefined for a run that is the workers'. */
  async find(runId: string): Promise<Owner | undefined> {
    const key = await this.keyOf(runId);
    const document = key && (await this.store.readDocument(OWNERS, key));
    return document ? { ...JSON.parse(document.body), key } : undefined;
  }

  /** Their runs that have work, each ranked by when it is due, in Unix milliseconds. */
  withWork(limit = WHOLE_AGENDA): Promise<AgendaRow[]> {
    return this.store.readAgenda(OWNED_TOPIC, limit);
  }

  /** Makes this process the owner, unless a live command is. */
  claim(key: string, workplace: Workplace): Promise<boolean> {
    const mine = { ...workplace, key, host: hostname(), pid: process.pid };
    return this.change(key, (owner) => (!owner || stateOf(owner) !== "alive") && mine);
  }

  /** Lets go of the runs that are this process's, or a killed command's. */
  release(key: string): Promise<boolean> {
    return this.change(key, (owner) => {
      const isMine = owner?.pid === process.pid && owner.host === hostname();
      return owner && (isMine || stateOf(owner) === "killed") && { ...owner, pid: null };
    });
  }

  async forgetDeletedRuns(): Promise<void> {
    // The owners are read first. One that no live command has then can get a new run only from one that is listed.
    const unused = new Map<string, number>();
    for (let after: string | undefined = ""; after !== undefined; ) {
      const page = await this.store.listDocuments(OWNERS, after, PAGE_SIZE);
      for (const { id, version, body } of page) if (stateOf(JSON.parse(body)) !== "alive") unused.set(id, version);
      after = page.at(-1)?.id;
    }
    for (let cursor: string | null | undefined; cursor !== null && unused.size > 0; ) {
      const page = await this.store.listRuns({ cursor, limit: PAGE_SIZE });
      for (const run of page.items) unused.delete(decodeHeader(run).owner ?? "");
      cursor = page.next_cursor;
    }
    const removals = [...unused].map(([id, version]) => ({ collection: OWNERS, id, version: version + 1, body: null }));
    if (removals.length > 0) await this.store.transact([], () => removals.map((removal) => ({ documents: [removal] })));
  }

  private async keyOf(runId: string): Promise<string | undefined> {
    const found = await this.store.readRun(runId, { limit: 1, light: true });
    return found && decodeHeader(found.run).owner;
  }

  private async change(id: string, next: (owner: Owner | undefined) => Owner | false | undefined): Promise<boolean> {
    const document = await this.store.readDocument(OWNERS, id);
    const owner = next(document && JSON.parse(document.body));
    if (!owner) return false;
    const documents = [{ collection: OWNERS, id, version: (document?.version ?? 0) + 1, body: JSON.stringify(owner) }];
    return (await this.store.transact([], () => [{ documents }]))[0] === true;
  }
}

function exists(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== "ESRCH";
  }
}
