import { addUsage } from "../add-usage";
import type { RunEvent } from "../events";
import { hasEnded, type Usage } from "../run";
import { itemIndexOf, parentOf } from "./node-path";
import { NodeTrace } from "./node-trace";

/** A run as its events tell it. Each event costs the same, however many came before. */
export class RunTrace {
  readonly nodes = new Map<string, NodeTrace>();
  /** The nodes that have been reached and have not ended, oldest first. */
  readonly active = new Set<NodeTrace>();
  /** The nodes that have begun an effect whose outcome is not known. */
  readonly uncertain = new Set<NodeTrace>();
  usage: Usage = {};
  /** That of the last stored event. */
  seq = 0;
  /** Only WAIT nodes are active. */
  isWaiting = false;

  apply(event: RunEvent): void {
    this.seq = event.seq;
    if (!("node_id" in event)) {
      this.isWaiting = event.type === "run.waiting";
      return;
    }
    const node = this.reach(event.node_id);
    const before = node.status;
    node.apply(event);
    if (event.type === "node.usage") this.usage = addUsage(this.usage, event.usage);
    if (node.effects) this.mark(this.uncertain, node, node.uncertainEffects.length > 0 && !isSettled(node));
    if (node.status === before) return;
    this.mark(this.active, node, !hasEnded(node.status));
    const tally = this.listOf(node.path)?.itemTally;
    if (!tally) return;
    tally[before] = (tally[before] ?? 0) - 1;
    tally[node.status] = (tally[node.status] ?? 0) + 1;
  }

  private reach(path: string): NodeTrace {
    let node = this.nodes.get(path);
    if (node) return node;
    const parent = parentOf(path);
    // A resumed run inherits what is inside a slot before it starts the slot.
    if (parent !== undefined) this.reach(parent);
    node = new NodeTrace(path, this.nodes.size);
    this.nodes.set(path, node);
    this.active.add(node);
    const list = this.listOf(path);
    if (list) {
      list.items[itemIndexOf(path) as number] = node;
      list.itemTally.pending = (list.itemTally.pending ?? 0) + 1;
    }
    return node;
  }

  private listOf(path: string): NodeTrace | undefined {
    return itemIndexOf(path) === undefined ? undefined : this.nodes.get(parentOf(path) as string);
  }

  private mark(set: Set<NodeTrace>, node: NodeTrace, isMember: boolean): void {
    if (isMember) set.add(node);
    else set.delete(node);
  }
}

/** A resume keeps such a node as it is. */
function isSettled({ status, handled }: NodeTrace): boolean {
  return status === "completed" || handled;
}
