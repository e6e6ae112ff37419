import { hostname } from "node:os";
import type { StoreConnection, StoredDocument } from "@fredica/core";
import type { Workplace } from "./workplace";

const OWNERS = "cli_run_owners";
const PAGE_SIZE = 500;

/** The command that works on a run. Workers leave such a run alone, as their folder, permissions and keys differ. */
export interface Owner extends Workplace {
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

export function ownerAt(workplace: Workplace, pid: number | null): Owner {
  return { ...workplace, host: hostname(), pid };
}

export function ownerDocument(runId: string, owner: Owner, version = 1): StoredDocument {
  return { collection: OWNERS, id: runId, version, body: JSON.stringify(owner) };
}

/** Who owns each of the runs that commands have started. */
export class RunOwners {
  constructor(private readonly store: StoreConnection) {}

  /** Undefined for a run that is the workers'. */
  async find(runId: string): Promise<Owner | undefined> {
    const document = await this.store.readDocument(OWNERS, runId);
    return document && JSON.parse(document.body);
  }

  /** Makes this process the owner, unless a live command is. */
  claim(runId: string, workplace: Workplace): Promise<boolean> {
    return this.change(runId, (owner) => stateOf(owner) !== "alive" && ownerAt(workplace, process.pid));
  }

  /** Lets go of a run that is this process's, or a killed command's. */
  release(runId: string): Promise<boolean> {
    return this.change(runId, (owner) => {
      const isMine = owner.pid === process.pid && owner.host === hostname();
      return (isMine || stateOf(owner) === "killed") && { ...owner, pid: null };
    });
  }

  async forgetDeletedRuns(): Promise<void> {
    for (let after: string | undefined = ""; after !== undefined; ) {
      const page = await this.store.listDocuments(OWNERS, after, PAGE_SIZE);
      const kept = new Set((await this.store.readRunHeads(page.map(({ id }) => id))).map(({ id }) => id));
      const writes = page
        .filter(({ id }) => !kept.has(id))
        .map((document) => ({ documents: [{ ...document, version: document.version + 1, body: null }] }));
      if (writes.length > 0) await this.store.transact([], () => writes);
      after = page.at(-1)?.id;
    }
  }

  private async change(runId: string, next: (owner: Owner) => Owner | false): Promise<boolean> {
    const document = await this.store.readDocument(OWNERS, runId);
    const owner = document && next(JSON.parse(document.body));
    if (!owner) return false;
    const documents = [ownerDocument(runId, owner, document.version + 1)];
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
