import type { WorkflowNode } from "@fredica/core";
import * as fc from "fast-check";
import { CAPACITIES, EFFECTS, type Script } from "./script";

// A sketch is the free choices behind a workflow. Every sketch gives a valid workflow, so fast-check may shrink it at
// will. A number that picks from a list wraps around, and the first choice is always the plainest.

/** Gives `undefined`, but one time in `oneIn`. */
export function rarely<Value>(oneIn: number, arbitrary: fc.Arbitrary<Value>): fc.Arbitrary<Value | undefined> {
  return fc.oneof(
    { withCrossShrink: true },
    { weight: oneIn - 1, arbitrary: fc.constant(undefined) },
    { weight: 1, arbitrary },
  );
}

export function pick<Item>(items: readonly Item[], choice: number): Item {
  return items[choice % items.length] as Item;
}

export const choice = fc.nat(59);
const yes = fc.constant(true);

type Drawn<Arbitrary> = Arbitrary extends fc.Arbitrary<infer Value> ? Value : never;

const script: fc.Arbitrary<Script> = fc.record({
  failures: fc.integer({ min: 1, max: 3 }),
  manner: fc.constantFrom("throw", "busy", "fatal", "hang"),
  payloads: fc.constantFrom("all", "some"),
  runs: fc.constantFrom("all", "first"),
});

/** A template's or a condition's read of an upstream node. One that insists has no fallback. */
const read = fc.record({ source: choice, insists: rarely(8, yes) });

type Wait = { timeout_ms?: number; delay_ms?: number };

/** How often things come up: the kinds of node by weight, and the rest one time in so many. */
interface Mix {
  readonly types: Readonly<Record<WorkflowNode["type"], number>>;
  readonly script: number;
  readonly onError: number;
  readonly forEach: number;
  /** Absent for never. */
  readonly resources?: number;
}

/** Features meet one another seldom in one even mix, so each workflow takes one of several. */
const MIXES: readonly Mix[] = [
  { types: { TASK: 8, CONDITION: 4, MERGE: 2, SUB_WORKFLOW: 2, WAIT: 1 }, script: 4, onError: 5, forEach: 5 },
  {
    types: { TASK: 4, CONDITION: 1, MERGE: 1, SUB_WORKFLOW: 2, WAIT: 4 },
    script: 2,
    onError: 3,
    forEach: 3,
    resources: 6,
  },
  {
    types: { TASK: 12, CONDITION: 1, MERGE: 1, SUB_WORKFLOW: 1, WAIT: 1 },
    script: 4,
    onError: 5,
    forEach: 5,
    resources: 1,
  },
];

function node(mix: Mix) {
  const types = Object.entries(mix.types).flatMap(([type, weight]) => Array<string>(weight).fill(type));
  const edge = fc.record({ source: choice, key: choice, onError: rarely(mix.onError, yes), port: rarely(4, choice) });
  const resources = fc.shuffledSubarray([...Object.keys(CAPACITIES), "%inputs.value%"], { minLength: 1 });
  return fc.record({
    type: fc.constantFrom(...(types as WorkflowNode["type"][])),
    edges: fc.array(edge, { maxLength: 3 }),
    join: fc.constantFrom(undefined, "any", "all"),
    read,
    /** Picks a condition's expression, a slot's sub-workflow and its mapping. */
    variant: choice,
    forEach: rarely(mix.forEach, fc.record({ source: choice, max_parallel: fc.constantFrom(undefined, 1, 2) })),
    taskType: fc.constantFrom(...Object.keys(EFFECTS)),
    script: rarely(mix.script, script),
    retries: rarely(
      2,
      fc.record({ max_retries: fc.integer({ min: 1, max: 3 }), retry_delay_ms: fc.constantFrom(0, 5, 100) }),
    ),
    priority: rarely(4, fc.integer({ min: -2, max: 2 })),
    declaredPort: rarely(8, fc.constantFrom("optional", "required")),
    resources: mix.resources ? rarely(mix.resources, resources) : fc.constant(undefined),
    sends: rarely(2, yes),
    wait: fc.constantFrom<Wait>(
      {},
      {},
      {},
      { timeout_ms: 40 },
      { timeout_ms: 800 },
      { delay_ms: 0 },
      { delay_ms: 120 },
    ),
  });
}

function graph(mix: Mix, maxLength: number) {
  return fc.record({
    nodes: fc.array(node(mix), { minLength: 1, maxLength, size: "max" }),
    failFast: rarely(5, yes),
    output: rarely(2, read),
    /** Lists the nodes last first, so that the definition's order is not the order of running. */
    isReversed: fc.boolean(),
  });
}

export function sketchArbitrary(maxNodes: number) {
  const sketchOf = (mix: Mix) =>
    fc.record({
      top: graph(mix, maxNodes),
      children: fc.array(graph(mix, 3), { minLength: 1, maxLength: 2 }),
      value: choice,
      list: fc.array(choice, { maxLength: 4 }),
      hasPortInput: fc.boolean(),
    });
  return fc.oneof(...MIXES.map(sketchOf));
}

export type NodeSketch = Drawn<ReturnType<typeof node>>;
export type ReadSketch = Drawn<typeof read>;
export type GraphSketch = Drawn<ReturnType<typeof graph>>;
