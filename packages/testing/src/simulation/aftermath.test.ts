import { expect, test } from "vitest";
import { auditRun, RUN_INVARIANTS } from "../audit/audit-run";
import { violationsOf } from "../audit/evidence";
import { HISTORY_INVARIANTS } from "./history-invariants";
import { playScenario } from "./play";

// A sound history is falsified in one way for each invariant, to show that none is blind.

const script = { failures: 1, manner: "throw", payloads: "all", runs: "first" };
const definition = {
  name: "Fails, and is resumed",
  nodes: [
    { id: "each", type: "TASK", task_type: "PURE", for_each: [1, 2], max_parallel: 1 },
    { id: "bill", type: "TASK", task_type: "ONCE", payload_tpl: { script } },
    { id: "ask", type: "WAIT" },
    { id: "nap", type: "WAIT", delay_ms: 10 },
  ],
  edges: [{ source_node_id: "ask", target_node_id: "bill" }],
};
const scenario = {
  workflow: { definition, subWorkflows: [], inputs: {} },
  engines: [{ concurrency: 4, taskTypes: ["PURE", "ONCE"] }],
  firstStart: { watch: "wait" },
  incidents: [{ kind: "resume", afterSteps: 0, engine: 0, run: 0 }],
  schedule: { everySeconds: 2, overlap: "skip", catch_up: 1, lastsMs: 8500 },
  latencyMs: 0,
  interruptions: 10,
  dice: 1,
};

const eventOf = ({ events }, type, node) => events.find((it) => it.type === type && it.node_id === node);
const recordOf = ({ run }, path) => run.nodes.find(({ node_def_id }) => node_def_id === path);
const callOf = ({ calls }, node) => calls.find(({ nodeId }) => nodeId === node);
const set = Object.assign;
const send = (kind, receipt) => ({ kind, nodeId: "bill", attempt: 1, receipt });

const FALSIFICATIONS = {
  "events are gapless, and end with one terminal event": ({ first }) => first.events.splice(1, 1),
  "nothing completed runs again": ({ first, resumed }) => resumed.calls.push(callOf(first, "each[0]")),
  "max_parallel holds": ({ first }) => first.events.unshift(eventOf(first, "node.started", "each[1]")),
  "each call is of its own attempt on record": ({ first }) => set(first.calls[0], { attempt: 2 }),
  'a "once" task is called no more often than its retries allow': ({ first }) =>
    first.calls.push({ ...callOf(first, "bill"), attempt: 2 }),
  "attempts follow one another, and only the current one reports": ({ first }) =>
    set(eventOf(first, "node.failed", "bill").error, { message: "Scripted failure of attempt 7" }),
  "retries and interruptions are counted by the task's effects": ({ first }) =>
    first.events.push({ type: "node.interrupted", node_id: "bill" }),
  "nothing that a task reports is stored twice": ({ first }) => set(recordOf(first, "bill"), { usage: { calls: 2 } }),
  "every run ends": ({ first }) => set(recordOf(first, "bill"), { status: "running" }),
  "the outcome is the model's": ({ resumed }) => set(recordOf(resumed, "bill").result, { value: -1 }),
  "the context holds the top-level results": ({ first }) => first.run.context.each.reverse(),
  "done_nodes and total_nodes are right": ({ first }) => set(first.run, { done_nodes: 0 }),
  "a run inherits all that was settled, and nothing else": ({ resumed }) =>
    set(recordOf(resumed, "each[1]"), { inherited: false }),
  "an acknowledged start or cancel stands": ({ runs, resumed }) => runs.delete(resumed.run.id),
  "a request makes one run at most": ({ runs, resumed }) => runs.set("twin", resumed),
  "a request is refused only for a reason": ({ exchanges }) => exchanges[0].refusals.push("already_resumed"),
  "a run is cancelled only on request": ({ first }) => set(first.run, { status: "cancelled" }),
  "wait, events and list agree with the stored run": ({ summaries }) => set(summaries[0], { done_nodes: 99 }),
  "an idempotency key belongs to one node of one line of runs": ({ resumed }) =>
    set(resumed.calls[0], { idempotencyKey: "new" }),
  "the agenda is empty at the end": ({ agenda }) => agenda.push({ topic: "timer" }),
  "a run is waiting only while nothing but waits is left": ({ first }) => first.events.unshift({ type: "run.waiting" }),
  "only a rejection stops at an approval, and it always does": ({ first }) =>
    set(recordOf(first, "ask"), { result: { approved: false } }),
  "no timer or timeout is early, and no answer is late": ({ first }) => eventOf(first, "node.completed", "nap").at--,
  "an approval's result is the one answer that was acknowledged": ({ first }) =>
    set(recordOf(first, "ask"), { result: { value: -1 } }),
  "an effect happens once, unless a person says that it did not": ({ resumed }) => {
    resumed.sends.push(send("performed", "a"));
    resumed.settle.push({ node_id: "bill", happened: true });
  },
  "a receipt is never lost or changed": ({ first }) =>
    recordOf(first, "bill").effects.push({ key: "send", status: "confirmed", receipt: "a" }),
  "only an effect that was begun and not confirmed is uncertain": ({ first }) =>
    set(recordOf(first, "bill").error, { code: "effect_uncertain" }),
  "a dry run calls nothing with effects, and asks nobody": ({ resumed }) => set(resumed.run, { dry_run: true }),
  "simulated results are marked, and never reach a real run": ({ resumed }) =>
    set(recordOf(resumed, "bill"), { simulated: "mock" }),
  "a tenant sees nothing of another's": ({ summaries }) => set(summaries[0], { tenant_id: "another" }),
  "a run and its resumes keep the versions that it started with": ({ resumed }) =>
    set(recordOf(resumed, "bill").payload, { edition: "another" }),
  "a start takes the newest versions that are neither drafts nor deleted": ({ editions }) =>
    editions.push({ ...editions[0], version: 2, answeredMs: 0 }),
  "every slot is accounted for, once": ({ slots }) => slots.pop(),
  "a slot has one run, and each scheduled run has its slot": ({ resumed }) =>
    set(resumed.run, { schedule_id: "schedule", from_run_id: null }),
  "a schedule's runs do not overlap": ({ runs, slots }) =>
    set(runs.get(slots.at(-1).run_id).run, { completed_at: null }),
  "a slot is late or passed over only for a reason": ({ slots }) => set(slots[0], { reason: "missed" }),
};

const sound = await playScenario(scenario);

test("the history is sound before it is falsified", () => {
  expect(sound.violations).toEqual([]);
});

test.each(Object.keys({ ...RUN_INVARIANTS, ...HISTORY_INVARIANTS }))("can fail: %s", (invariant) => {
  const aftermath = structuredClone(sound.aftermaths[0]);
  const [first, resumed] = [...aftermath.runs.values()].filter(({ run }) => run.schedule_id === null);
  first.run.context = structuredClone(first.run.context);
  FALSIFICATIONS[invariant]({ ...aftermath, first, resumed });
  const violations = [...[first, resumed].flatMap(auditRun), ...violationsOf(HISTORY_INVARIANTS, aftermath)];
  expect(violations.map((violation) => violation.invariant)).toContain(invariant);
});
