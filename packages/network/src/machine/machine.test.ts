import { setImmediate as nextTurn } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { drawn } from "../../test/harness";
import { runNaively } from "../../test/naive-network";
import { NetworkGraph, reachableFrom } from "../model/graph";
import { advance, firstState, resume } from "./machine";
import { circuitOf } from "./state";

const circuitFor = (network, limits) => circuitOf(reachableFrom(new NetworkGraph(network).entries[0]), limits);
const ending = (seq, outcome) => ({
  type: "ended",
  seq,
  runId: `run ${seq}`,
  status: outcome === "fails" ? "failed" : "completed",
  output: outcome === "speaks" ? { from: seq } : {},
  error: outcome === "fails" ? { code: "task_failed", message: "No." } : null,
  usage: {},
});

const point = fc.constantFrom("a", "b", "c");
const networks = fc
  .array(fc.tuple(point, fc.oneof({ arbitrary: point, weight: 3 }, fc.constant("in"))), { minLength: 2, maxLength: 8 })
  .map((links) => drawn(links[0][0], ...links.map(([from, to], n) => `l${n}: ${from} > ${to}`)));
const weighted = (weights) =>
  fc.constantFrom(...Object.entries(weights).flatMap(([name, weight]) => Array(weight).fill(name)));
const moves = fc.array(fc.tuple(fc.nat(), weighted({ speaks: 80, "says nothing": 12, fails: 6, stop: 1, late: 1 })), {
  minLength: 60,
  maxLength: 60,
});
const limitses = fc.record({ steps: fc.integer({ min: 10, max: 80 }), elementSteps: fc.integer({ min: 2, max: 30 }) });

test("agrees with a naive model, whatever the order in which steps end", async () => {
  const endings = new Set();
  let longestInbox = 0;
  const property = fc.asyncProperty(networks, limitses, moves, async (network, limits, script) => {
    const open = new Map();
    const model = runNaively(network, limits, ({ seq }) => new Promise((resolve) => open.set(seq, resolve)));
    const circuit = circuitFor(network, { ...limits, timeoutMs: 1000 });
    let state = firstState(circuit, 0);
    const [steps, replies] = [[], []];
    const tell = (news, now = 1) => {
      const before = JSON.stringify(state);
      const transition = advance(circuit, state, news, now);
      expect(JSON.stringify(state)).toBe(before);
      // Through JSON, as if another process took over at every change.
      state = JSON.parse(JSON.stringify(transition.state));
      for (const { step, output } of transition.ended) {
        steps[step.seq - 1] = { seq: step.seq, id: step.element_id, cause: step.cause };
        if (step.output_index !== null) replies[step.output_index] = output.from;
      }
    };

    for (let turn = 0; !model.hasEnded; turn++) {
      expect(state.open.map(({ seq }) => seq)).toEqual([...open.keys()]);
      const [pick, move] = script[turn] ?? [0, "says nothing"];
      const seq = [...open.keys()][pick % open.size];
      if (move === "stop" || move === "late") {
        model.stop(move === "stop" ? "stopped" : "network_run_timeout");
        tell(move === "stop" ? [{ type: "stop" }] : [], move === "stop" ? 1 : 1000);
      } else {
        open.get(seq)(move);
        open.delete(seq);
        tell([ending(seq, move), ending(seq, "speaks")]);
      }
      longestInbox = Math.max(longestInbox, ...Object.values(state.inboxes).map(({ length }) => length));
      await nextTurn();
    }

    const expected = model.halt ?? (model.firstFailure ? "network_run_step_failed" : "completed");
    expect(state.error?.code ?? state.status).toBe(expected);
    expect(state.status).toBe(expected.startsWith("network") ? "failed" : expected);
    expect(state.error?.step).toBe(model.halt ? undefined : (model.firstFailure ?? undefined));
    expect([steps, replies]).toEqual([model.steps, model.replies]);
    expect(advance(circuit, state, [{ type: "stop" }], 5000).state).toEqual(state);
    endings.add(expected);
  });
  await fc.assert(property, { seed: 11, numRuns: Number(process.env.PROPERTY_RUNS ?? 400) });
  expect([endings.size, longestInbox > 3]).toEqual([6, true]);
});

test("the clock stops only while every open step waits", () => {
  const circuit = circuitFor(drawn("a", "x: a > in", "y: a > in"), { steps: 9, elementSteps: 9, timeoutMs: 100 });
  const waits = (seq, isWaiting = true) => ({ type: "seen", seq, runId: "r", isWaiting });
  let state = firstState(circuit, 0);
  const tell = (now, ...news) => {
    state = advance(circuit, state, news, now).state;
    return [state.status, state.deadline - now, state.halt];
  };
  expect(tell(10, ending(1, "speaks"), ending(2, "speaks"), waits(3))).toEqual(["running", 90, null]);
  expect(tell(30, waits(4))).toEqual(["waiting", 70, null]);
  expect(tell(5000, ending(3, "speaks"))).toEqual(["waiting", 70, null]);
  expect(tell(9000, waits(4, false))).toEqual(["running", 70, null]);
  expect(tell(9070)).toEqual(["running", 0, "failed"]);
});

test("an outage costs a run one minute at most, however long it is", () => {
  const circuit = circuitFor(drawn("a"), { steps: 9, elementSteps: 9, timeoutMs: 900_000 });
  const day = 86_400_000;
  const { state } = advance(circuit, firstState(circuit, 0), [ending(1, "speaks")], day);
  expect([state.halt, state.deadline - day]).toEqual([null, 840_000]);
});

test("however often it is cut short and resumed, each message is dealt with once, and one at a time", () => {
  let queuedErrands = 0;
  const property = fc.property(networks, limitses, moves, (network, limits, script) => {
    const circuit = circuitFor(network, { ...limits, timeoutMs: 1000 });
    const steps = [];
    let state = firstState(circuit, 0);
    for (let turn = 0; state.status !== "completed"; turn++) {
      if (state.open.length === 0) {
        state = JSON.parse(JSON.stringify(resume(circuit, state, steps, 1)));
        queuedErrands += Object.keys(state.inboxes).length;
        continue;
      }
      const busy = state.open.flatMap(({ stage, cause }) => {
        const { holds } = circuit.stages[stage];
        return holds === null ? [] : [[holds, cause]];
      });
      expect(busy.map(([point]) => new Map(busy).get(point))).toEqual(busy.map(([, cause]) => cause));
      const [pick, move] = script[turn] ?? [0, "says nothing"];
      const news =
        move === "stop"
          ? { type: "stop" }
          : ending(state.open[pick % state.open.length].seq, move === "late" ? "fails" : move);
      const transition = advance(circuit, state, [news], 1);
      state = transition.state;
      for (const { step } of transition.ended) steps[step.seq - 1] = step;
    }
    const done = steps.filter(({ status }) => status === "completed");
    const due = done.flatMap(({ seq, element_id, passed_on }) =>
      passed_on
        ? circuit.stages.find(({ id }) => id === element_id).next.map((next) => `${seq} ${circuit.stages[next].id}`)
        : [],
    );
    expect(done.map(({ cause, element_id }) => `${cause} ${element_id}`).sort()).toEqual([...due, "null in"].sort());
  });
  fc.assert(property, { seed: 12, numRuns: Number(process.env.PROPERTY_RUNS ?? 200) });
  expect(queuedErrands).toBeGreaterThan(20);
});
