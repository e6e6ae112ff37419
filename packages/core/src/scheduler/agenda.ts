import { Line } from "./line";
import { ResourceLines } from "./resource-lines";
import type { RunNode } from "./run-node";
import { type AgendaEntry, LEASE_TOPIC, TIMER_TOPIC } from "./topics";

interface Ticket {
  readonly node: RunNode;
  readonly rank: number;
  readonly order: number;
}

const byRank = (a: Ticket, b: Ticket): number => a.rank - b.rank || a.order - b.order;
const isValid = (ticket: Ticket): boolean => ticket.node.ticket === ticket;

/** The nodes of one topic that wait. A node that leaves is dropped only when it reaches the front. */
export class NodeQueue {
  size = 0;
  private issued = 0;
  private readonly tickets = new Line<Ticket>(byRank);

  constructor(readonly topic: string) {}

  get first(): Ticket | undefined {
    return this.tickets.first;
  }

  add(node: RunNode, rank: number): void {
    const ticket = { node, rank, order: this.issued++ };
    node.ticket = ticket;
    node.queue = this;
    this.size++;
    this.tickets.add(ticket);
  }

  remove(node: RunNode): void {
    const { tickets } = this;
    node.ticket = undefined;
    node.queue = undefined;
    this.size--;
    while (tickets.first && !isValid(tickets.first)) tickets.shift();
  }

  /** Some nodes near the front, the first among them. */
  nearFront(count: number): RunNode[] {
    return this.tickets.nearFront(count).flatMap((ticket) => (isValid(ticket) ? [ticket.node] : []));
  }
}

interface HeldLease {
  readonly id: number;
  attempts: number;
}

/** What a run's nodes are waiting for, and who is running them. */
export class Agenda {
  /** Ready tasks and conditions, by topic. */
  readonly ready: NodeQueue[] = [];
  /** Undefined until a task has asked for a resource. */
  lines: ResourceLines | undefined = undefined;
  private timers: NodeQueue | undefined = undefined;
  private readonly leases: HeldLease[] = [];

  enqueue(node: RunNode, rank: number): void {
    const { topic } = node.spec;
    let queue = this.ready.find((other) => other.topic === topic);
    if (!queue) {
      queue = new NodeQueue(topic);
      this.ready.push(queue);
    }
    queue.add(node, rank);
    node.isReady = true;
    node.countReady(1);
  }

  sleep(node: RunNode, untilMs: number): void {
    this.timers ??= new NodeQueue(TIMER_TOPIC);
    this.timers.add(node, untilMs);
  }

  block(node: RunNode, resources: readonly string[], rank: number): void {
    this.lines ??= new ResourceLines();
    this.lines.block(node, resources, rank);
  }

  hold(node: RunNode, lease: number, resources: readonly string[] | undefined): void {
    if (resources) {
      this.lines ??= new ResourceLines();
      this.lines.hold(node, resources);
    }
    node.lease = lease;
    this.countAttempts(lease, 1);
  }

  /** Takes a node out of its queue. It keeps its place in line for resources. */
  dequeue(node: RunNode): void {
    if (node.isReady) node.countReady(-1);
    node.isReady = false;
    node.queue?.remove(node);
    this.lines?.unblock(node);
  }

  /** Takes a node off whatever it is on. */
  release(node: RunNode, resourcesHeldUntilMs?: number): void {
    this.dequeue(node);
    this.lines?.leave(node, resourcesHeldUntilMs);
    if (node.lease === undefined) return;
    this.countAttempts(node.lease, -1);
    node.lease = undefined;
  }

  firstTimer(): Ticket | undefined {
    return this.timers?.first;
  }

  /** `dueMs` is when the run must be looked at. */
  entries(dueMs: number | undefined): AgendaEntry[] {
    const { ready, leases } = this;
    const entries: AgendaEntry[] = [];
    for (let place = 0; place < ready.length; place++) {
      const { topic, first } = ready[place] as NodeQueue;
      if (first) entries.push({ topic, rank: first.rank });
    }
    if (dueMs !== undefined) entries.push({ topic: TIMER_TOPIC, rank: dueMs });
    for (let place = 0; place < leases.length; place++) {
      const { id, attempts } = leases[place] as HeldLease;
      if (attempts > 0) entries.push({ topic: LEASE_TOPIC, rank: id });
    }
    this.lines?.addEntries(entries);
    return entries;
  }

  private countAttempts(id: number, change: number): void {
    const lease = this.leases.find((other) => other.id === id);
    if (lease) lease.attempts += change;
    else this.leases.push({ id, attempts: change });
  }
}
