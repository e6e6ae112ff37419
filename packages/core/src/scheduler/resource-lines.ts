import TinyQueue from "tinyqueue";
import type { RunNode } from "./run-node";
import { type AgendaEntry, HELD_PREFIX, LINE_PREFIX } from "./topics";

/** A cancelled task's process must hear of the cancel and wind the task down, and no event says when it has. */
export const HOLD_AFTER_CANCEL_MS = 1500;

/** Machines' clocks differ a little. A time that is further ahead than this was written by a wrong one. */
export const CLOCK_TOLERANCE_MS = 120_000;

/** A running task's share has no end. */
export const isEndless = (endMs: number): boolean => endMs >= Number.MAX_SAFE_INTEGER / 2;

export const isHeld = (endMs: number, nowMs: number): boolean =>
  isEndless(endMs) || (endMs > nowMs && endMs <= nowMs + CLOCK_TOLERANCE_MS);

export interface Waiter {
  readonly node: RunNode;
  readonly rank: number;
  readonly order: number;
  readonly names: readonly string[];
}

const byTurn = (a: Waiter, b: Waiter): number => a.rank - b.rank || a.order - b.order;

/** The resources that one run's tasks hold, and those that they are in line for. */
export class ResourceLines {
  private readonly waiters = new Map<RunNode, Waiter>();
  private readonly lines = new Map<string, TinyQueue<Waiter>>();
  /** Waiters that are not queued for a worker. */
  private readonly blocked = new Set<RunNode>();
  private readonly holders = new Map<RunNode, readonly string[]>();
  /** When each share of a resource ends. */
  private readonly shares = new Map<string, number[]>();
  private arrivals = 0;

  /** A node that is blocked again keeps its turn. */
  block(node: RunNode, names: readonly string[], rank: number): void {
    const waiter = { node, names, rank, order: this.waiters.get(node)?.order ?? this.arrivals++ };
    this.waiters.set(node, waiter);
    for (const name of names) {
      const line = this.lines.get(name) ?? new TinyQueue<Waiter>([], byTurn);
      this.lines.set(name, line);
      line.push(waiter);
    }
    this.blocked.add(node);
    node.countReady(1);
    note(node, names);
  }

  /** It keeps its place in each line until it starts. */
  unblock(node: RunNode): void {
    if (this.blocked.delete(node)) node.countReady(-1);
  }

  hold(node: RunNode, names: readonly string[]): void {
    this.holders.set(node, names);
    for (const name of names) this.shares.set(name, [...(this.shares.get(name) ?? []), Number.POSITIVE_INFINITY]);
    note(node, names);
  }

  /** Takes a node out of every line, and ends its shares now or at a later time. */
  leave(node: RunNode, heldUntilMs?: number): void {
    this.waiters.delete(node);
    for (const name of this.holders.get(node) ?? []) {
      const ends = this.shares.get(name) as number[];
      ends.splice(ends.lastIndexOf(Number.POSITIVE_INFINITY), 1, ...(heldUntilMs === undefined ? [] : [heldUntilMs]));
      if (ends.length === 0) this.shares.delete(name);
    }
    this.holders.delete(node);
  }

  has(node: RunNode): boolean {
    return this.waiters.has(node);
  }

  sharesOf(name: string, nowMs: number): number {
    return this.shares.get(name)?.filter((endMs) => isHeld(endMs, nowMs)).length ?? 0;
  }

  /** When the last share ends, in Unix milliseconds. */
  get heldUntilMs(): number {
    return [...this.shares.values()].flat().reduce((latest, endMs) => Math.max(latest, endMs), 0);
  }

  firstIn(name: string): Waiter | undefined {
    const line = this.lines.get(name);
    for (let first = line?.peek(); first; first = line?.peek()) {
      if (this.waiters.get(first.node) === first) return first;
      line?.pop();
    }
    this.lines.delete(name);
    return undefined;
  }

  /** Whether another of the run's tasks is in line for a resource, and comes before this one. */
  hasRival(name: string, node: RunNode, rank: number): boolean {
    const first = this.firstIn(name);
    const order = this.waiters.get(node)?.order ?? this.arrivals;
    return first !== undefined && byTurn(first, { ...first, rank, order }) < 0;
  }

  /** The first in a resource's line, if that resource is what blocks it. */
  firstBlockedBy(name: string): RunNode | undefined {
    const first = this.firstIn(name);
    return first && this.blocked.has(first.node) && first.names.at(-1) === name ? first.node : undefined;
  }

  addEntries(entries: AgendaEntry[]): void {
    for (const name of this.lines.keys()) {
      const first = this.firstIn(name);
      if (first) entries.push({ topic: LINE_PREFIX + name, rank: first.rank });
    }
    for (const [name, ends] of this.shares) {
      // A run's entries on one topic need ranks of their own.
      let rank = 0;
      for (const endMs of ends.toSorted((a, b) => a - b || 0)) {
        rank = Math.min(rank - 1, -Math.min(endMs, Number.MAX_SAFE_INTEGER - ends.length));
        entries.push({ topic: HELD_PREFIX + name, rank });
      }
    }
  }
}

function note(node: RunNode, names: readonly string[]): void {
  node.resources = [...new Set([...(node.resources ?? []), ...names])];
}
