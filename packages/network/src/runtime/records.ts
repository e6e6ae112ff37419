import type { DocumentChange, Documents, Json, Pins } from "@fredica/core";
import { fingerprint } from "@fredica/core/internal";
import type { Circuit, MachineState } from "../machine/state";
import type { Appetite } from "../model/messages";
import type { Network } from "../model/network";
import type { NetworkRunSummary, NetworkStep } from "../model/network-run";
import { Shelf } from "./shelf";

/** The one record of a run that changes. Whoever writes its next version has decided the next steps. */
export interface RunHead
  extends Pick<NetworkRunSummary, "network_id" | "network_version" | "entry_id" | "dry_run" | "created_at"> {
  tenant_id: string | null;
  state: MachineState;
}

export interface PinnedWorkflow extends Appetite {
  id: string;
  pins: Pins;
  mocks?: object;
}

/** All that a step's request is made from, apart from messages. */
export interface RunPlan {
  circuit: Circuit;
  workflows: PinnedWorkflow[];
  /** By stage, a place in `workflows`. */
  workflowOf: number[];
  options: { business_date: string; dry_run: boolean; execute: boolean };
}

/** Written by every start, end and deletion, so that none of them can overtake another. It outlives its network. */
export interface Activity {
  run_ids: string[];
  /** The version at which the network was last deleted, or 0. */
  deleted_at_version: number;
}

export const NO_ACTIVITY: Activity = { run_ids: [], deleted_at_version: 0 };

export interface StoredReceipt {
  hash: string;
  note: unknown;
  at: number;
}

/**
 * Where networks are kept among the engine's documents. Those of tenants are in the engine's own collections too, so
 * that one write can both start a tenant's run and put it where every process looks.
 */
export class Records {
  readonly heads: Shelf<RunHead>;
  /** The runs that need a process: those that have not ended, and those that are half deleted. */
  readonly unfinished: Shelf<null>;
  /** The runs that someone has asked to stop, so that their drivers hear of it even if the asker is slow or dies. */
  readonly stops: Shelf<null>;

  constructor(private readonly documents: Documents) {
    this.heads = this.shelf("heads");
    this.unfinished = this.shelf("unfinished");
    this.stops = this.shelf("stops");
  }

  write(changes: readonly DocumentChange[]): Promise<boolean> {
    return this.documents.write(changes);
  }

  networks(tenantId: string | null): Shelf<Network> {
    return this.shelf(`networks/${fingerprint(tenantId)}`);
  }

  activities(tenantId: string | null): Shelf<Activity> {
    return this.shelf(`activities/${fingerprint(tenantId)}`);
  }

  receipts(tenantId: string | null): Shelf<StoredReceipt> {
    return this.shelf(`receipts/${fingerprint(tenantId)}`);
  }

  /** Run ids under `newestFirst` keys: of one network, or of all. */
  runIndex(tenantId: string | null, networkId: string | null): Shelf<string> {
    return this.shelf(`runs/${fingerprint([tenantId, networkId])}`);
  }

  /** A run's records that are written once. */
  ofRun(id: string): RunRecords {
    return {
      plan: this.shelf(`plan/${id}`),
      graph: this.shelf(`graph/${id}`),
      steps: this.shelf(`steps/${id}`),
      messages: this.shelf(`messages/${id}`),
      replies: this.shelf(`replies/${id}`),
    };
  }

  private shelf<Value>(name: string): Shelf<Value> {
    return new Shelf(this.documents, `network/${name}`);
  }
}

/** The id in a shelf that holds one record. */
export const ONLY = "only";
/** Among a run's messages, its inputs come before the first step's output, which is its context. */
export const INPUTS = 0;
export const CONTEXT = 1;

export type RunRecords = {
  readonly plan: Shelf<RunPlan>;
  readonly graph: Shelf<Network>;
  /** Those that have ended, by `seq`. */
  readonly steps: Shelf<NetworkStep>;
  /** By the `seq` of the step that sent each. They are copies, so that pruning a step's run takes nothing away. */
  readonly messages: Shelf<Json>;
  /** Numbered from 1. */
  readonly replies: Shelf<Json>;
};

/** Run ids rise with time, and documents are listed by rising id. */
export function newestFirst(runId: string): string {
  return runId.replace(/[0-9a-f]/g, (digit) => (15 - Number.parseInt(digit, 16)).toString(16));
}
