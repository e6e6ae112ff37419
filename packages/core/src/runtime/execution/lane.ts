import type { NodeQueue } from "../../scheduler/agenda";
import { Line } from "../../scheduler/line";
import type { ResidentRun } from "../commit/resident-run";
import { compareStandings, earlierOf, type Standing } from "../commit/task-starter";
import type { Attempt } from "./attempt";

/** A run in memory has ready tasks of one topic. It stands for as long as `among` holds it. */
export interface Offer extends Standing {
  readonly run: ResidentRun;
  readonly queue: NodeQueue;
  readonly among: readonly (Offer | undefined)[];
  readonly place: number;
}

const stands = (offer: Offer): boolean => offer.among[offer.place] === offer;

/** Work of some topics that shares one limit on how much runs at once. */
export class Lane {
  busy = 0;
  /** Attempts that are on record, and cannot begin until there is room and their lease is known to stand. */
  readonly held = new Set<Attempt>();
  /** Runs that stand after this may be only in the store, so none of them starts until the store has been read. */
  horizon: Standing | undefined = undefined;
  /** The first of the runs that left memory while the store was being read. */
  leftDuringRead: Standing | undefined = undefined;
  private readonly offers = new Line<Offer>(compareStandings);

  constructor(
    readonly topics: readonly string[],
    readonly capacity: number,
  ) {}

  get room(): number {
    // After a freeze or a commit in doubt, more attempts can be on record than there are places.
    return Math.max(this.capacity - this.busy - this.held.size, 0);
  }

  /** There is room, and whatever comes next has to be read from the store. */
  get isHungry(): boolean {
    return this.horizon !== undefined && this.room > 0 && !this.first();
  }

  add(offer: Offer): void {
    this.offers.add(offer);
  }

  /** The offer whose turn it is, unless the store may hold a better one. */
  first(): Offer | undefined {
    const { offers } = this;
    while (offers.first && !stands(offers.first)) offers.shift();
    const offer = offers.first;
    return offer && !(this.horizon && compareStandings(offer, this.horizon) > 0) ? offer : undefined;
  }

  /** The offers whose tasks would fill the room that there is. */
  nextInLine(most: number): Offer[] {
    const taken: Offer[] = [];
    for (let room = this.room, offer = this.first(); offer && room > 0 && taken.length < most; offer = this.first()) {
      this.offers.shift();
      taken.push(offer);
      room -= offer.queue.size;
    }
    for (const offer of taken) this.offers.add(offer);
    return taken;
  }

  leaveInStore({ rank, id }: Standing): void {
    this.horizon = earlierOf(this.horizon, { rank, id });
    this.leftDuringRead = earlierOf(this.leftDuringRead, { rank, id });
  }

  /** Frees the offers that no longer stand and have not reached the front. */
  compact(): void {
    this.offers.keepOnly(stands);
  }
}
