import TinyQueue from "tinyqueue";
import type { RunNode } from "./run-node";

/** A `for_each` reaches no more items while this many of its tasks wait for a worker. */
const MOST_READY_ITEMS = 1000;

/** What the scheduler can do about a node with no help from outside. */
export type Move = "decide" | "next_item" | "close" | "give_up";

function moveFor(node: RunNode): Move | undefined {
  if (node.status === undefined) return node.isOpen && node.parent?.status === "running" ? "decide" : undefined;
  if (node.status !== "running") return undefined;
  if (node.role === "each") {
    while (node.children[node.nextItem]?.status !== undefined) node.nextItem++;
    if (node.nextItem < node.elements.length) {
      const hasRoom = node.openChildren < (node.spec.definition.max_parallel ?? Number.POSITIVE_INFINITY);
      return hasRoom && node.readyCount < MOST_READY_ITEMS ? "next_item" : undefined;
    }
  } else if (node.role !== "slot") {
    return undefined;
  }
  return node.openChildren === 0 ? "close" : undefined;
}

/** Once no other move is left, all that such a slot still waits for is approvals. */
const isHopeless = (slot: RunNode): boolean => slot.isDoomed && slot.busyCount === 0 && slot.status === "running";

/**
 * The nodes that have a move, oldest first. Replaying a run's events fills it too, so a cascade that one process
 * leaves unfinished is finished by whichever comes next.
 */
export class Worklist {
  private nodes: RunNode[] = [];
  private front = 0;
  /** Innermost first, as an inner slot's failure may be handled and give the outer one more to do. */
  private hopeless: TinyQueue<RunNode> | undefined = undefined;

  add(node: RunNode): void {
    if (isHopeless(node)) {
      this.hopeless ??= new TinyQueue<RunNode>([], (a, b) => b.path.length - a.path.length);
      this.hopeless.push(node);
    }
    if (node.isOnWorklist || !moveFor(node)) return;
    node.isOnWorklist = true;
    this.nodes.push(node);
  }

  /** The next move. Its node stays at the front until it has no move left. */
  next(): { node: RunNode; move: Move } | undefined {
    for (let node = this.nodes[this.front]; node; node = this.nodes[++this.front]) {
      const move = moveFor(node);
      if (move) return { node, move };
      node.isOnWorklist = false;
    }
    if (this.front > 0) {
      this.nodes = [];
      this.front = 0;
    }
    for (let slot = this.hopeless?.peek(); slot; slot = this.hopeless?.peek()) {
      if (isHopeless(slot)) return { node: slot, move: "give_up" };
      this.hopeless?.pop();
    }
    return undefined;
  }
}
