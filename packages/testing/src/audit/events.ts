import { nodeAt } from "../workflows/workflow";
import { differences, type Invariants, type ObservedRun } from "./evidence";

export const ENDINGS = ["node.completed", "node.failed", "node.skipped", "node.cancelled", "node.inherited"];

/** What an attempt spent or did outside counts whenever it is reported. */
export const AT_ANY_TIME = ["node.usage", "node.effect_begun", "node.effect_settled"];

export const eventInvariants: Invariants<ObservedRun> = {
  *"events are gapless, and end with one terminal event"({ run, events }) {
    const gap = events.findIndex(({ seq }, position) => seq !== position + 1);
    if (gap >= 0) yield `event ${gap + 1} has the number ${events[gap]?.seq}`;
    const ofRun = events
      .filter(({ type }) => /^run\.(?!waiting|running)/.test(type))
      .map(({ seq, type }) => `${seq} ${type}`);
    yield* differences("the run's own events", ofRun, ["1 run.started", `${events.length} run.${run.status}`]);
  },

  *"nothing completed runs again"({ nodes, calls }) {
    for (const [path, { events, inherited }] of nodes) {
      const types = events.map(({ type }) => type).filter((type) => !AT_ANY_TIME.includes(type));
      const end = types.findIndex((type) => ENDINGS.includes(type));
      if (end >= 0 && end < types.length - 1) yield `${path} has ${types[end + 1]} after ${types[end]}`;
      if (inherited && calls.some(({ nodeId }) => nodeId === path)) yield `${path} was inherited, and called`;
    }
  },

  *"max_parallel holds"({ workflow, events }) {
    const active = new Map<string, Set<string>>();
    for (const event of events) {
      if (!("node_id" in event) || !event.node_id.endsWith("]") || AT_ANY_TIME.includes(event.type)) continue;
      const path = event.node_id.slice(0, event.node_id.lastIndexOf("["));
      const items = active.get(path) ?? new Set();
      active.set(path, items);
      if (ENDINGS.includes(event.type)) items.delete(event.node_id);
      else items.add(event.node_id);
      const { max_parallel = items.size } = nodeAt(workflow, path) as { max_parallel?: number };
      if (items.size > max_parallel) yield `${path} had ${items.size} active items`;
    }
  },
};
