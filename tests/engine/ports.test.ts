import { defineExecutor } from "@fredica/core";
import { expect, test } from "vitest";
import * as z from "zod";
import { echo, fail, flow, port, task, when } from "./support/flows";
import { boot, expectFailure, onEachStore } from "./support/harness";

const takes = (...inputs) => ({ inputs });
const greet = defineExecutor({
  type: "GREET",
  input: z.object({ name: z.string(), times: z.number().default(1) }),
  output: z.object({ text: z.string() }),
  run: ({ name, times }) => ({ text: `Hi ${name}`.repeat(times) }),
});

onEachStore((boot) => {
  test("one output feeds two inputs, and a run input fills a port", async () => {
    const { run, count } = await boot();
    const a = echo("a", {}, { inputs: [port("text", "string", true)], outputs: [port("text", "string")] });
    const b = echo("b", {}, takes(port("p", "string", true), port("q", "string", true)));
    const ended = await run(flow([a, b], "a.text>b.p a.text>b.q"), { inputs: { text: "a cat", other: 1 } });
    expect(ended.context).toEqual({ a: { text: "a cat" }, b: { p: "a cat", q: "a cat" } });
    expect(count("b")).toBe(1);
  });
});

test("a field comes from an edge whose source has it, else the template, else the run input", async () => {
  const { run } = await boot();
  const ports = ["p", "q", "r", "s"].map((name) => port(name, "string"));
  const nodes = [echo("a", { p: "edge" }), echo("b", { p: "template", q: "template" }, takes(...ports))];
  const ended = await run(flow(nodes, "a.p>b.p a.q>b.q a.r>b.r"), { inputs: { p: "input", q: "input", r: "input" } });
  expect(ended.context.b).toEqual({ p: "edge", q: "template", r: "input" });
});

test("a template that an edge overrides need not resolve", async () => {
  const { run } = await boot();
  const ended = await run(flow([echo("a", { p: 1 }), echo("b", { p: "%inputs.gone%" })], "a.p>b.p"));
  expect(ended.context.b).toEqual({ p: 1 });
});

test("what an edge carries is data, not a template", async () => {
  const { run, calls } = await boot({ secrets: { key: "sk-0123456789" } });
  const nodes = [echo("a", { p: "%inputs.p%" }), echo("b", { key: "%secrets.key%" })];
  await run(flow(nodes, "a.p>b.p"), { inputs: { p: "%secrets.key%" } });
  expect(calls[1].payload).toEqual({ p: "%secrets.key%", key: "sk-0123456789" });
});

test("an executor's schemas give the ports, but a run input fills only declared ones", async () => {
  const { run, definitions } = await boot({ executors: [greet] });
  const nodes = [task("a", "GREET", { name: "Ada" }), task("b", "GREET")];
  expect((await run(flow(nodes, "a.text>b.name"), { inputs: { times: 2 } })).context.b).toEqual({ text: "Hi Hi Ada" });
  const codes = async (wiring) => (await definitions.validate(flow(nodes, wiring))).errors.map(({ code }) => code);
  expect(await codes("a.txet>b.name")).toEqual(["unknown_port"]);
  expect(await codes("a.text>b.name a.text>b.times")).toEqual(["port_type_mismatch"]);
  expect(await codes("a>b")).toEqual(["port_unconnected"]);
});

test("two taken edges into one port conflict, and one from each branch does not", async () => {
  const { run } = await boot();
  const nodes = [when("c", "inputs.keys"), echo("a", { v: 1 }), echo("b", { v: 2 }), echo("z")];
  const definition = flow(nodes, "c:a>a c:b>b a.v>z.value b.v>z.value");
  expect((await run(definition, { inputs: { keys: ["b"] } })).context.z).toEqual({ value: 2 });
  expectFailure(await run(definition, { inputs: { keys: ["a", "b"] } }), "z", "port_conflict", "value");
});

test("a required port that nothing filled fails the node, and so does a value of the wrong type", async () => {
  const { run, count } = await boot();
  const definition = flow([echo("a", {}, takes(port("text", "string", true)))]);
  expectFailure(await run(definition), "a", "payload_invalid", "text");
  expectFailure(await run(definition, { inputs: { text: 1 } }), "a", "payload_invalid", "text", "string");
  expect(count("a")).toBe(0);
});

test("a result must fit the output ports that its node declares", async () => {
  const { run } = await boot();
  const ended = await run(flow([echo("a", { n: "%inputs.n%" }, { outputs: [port("n", "number")] })]), {
    inputs: { n: "x" },
  });
  expectFailure(ended, "a", "result_invalid", "number");
});

test("an edge that was drawn twice is no conflict", async () => {
  const { run } = await boot();
  expect((await run(flow([echo("a", { v: 1 }), echo("b")], "a.v>b.v a.v>b.v"))).context.b).toEqual({ v: 1 });
});

test("an on_error edge can carry the error", async () => {
  const { run } = await boot();
  const ended = await run(flow([fail("a"), echo("h")], "a.error!>h.why"));
  expect(ended.context.h).toEqual({ why: { code: "task_failed", message: "failed on purpose" } });
});

test("an edge feeds every item of a for_each", async () => {
  const { run } = await boot();
  const nodes = [echo("a", { v: 1 }), echo("b", { x: "%item%" }, { for_each: "%inputs.xs%" })];
  const ended = await run(flow(nodes, "a.v>b.v"), { inputs: { xs: [7, 8] } });
  expect(ended.context.b).toEqual([
    { v: 1, x: 7 },
    { v: 1, x: 8 },
  ]);
});
