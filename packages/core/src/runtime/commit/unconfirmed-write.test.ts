import { expect, test } from "vitest";
import { UnconfirmedWrite } from "./unconfirmed-write";

const event = (seq, type, detail = null) => ({ seq, type, at: 1, node: "a", detail, input: null, output: null });
const earlier = [event(1, "run.started"), event(2, "node.started", '{"lease":1}')];
const sent = [event(3, "node.interrupted"), event(4, "node.started", '{"lease":2}')];

function wasStored(...reads) {
  const doubt = new UnconfirmedWrite(sent, []);
  for (const events of reads) doubt.compareWith(events);
  return doubt.wasStored;
}

test("a write was stored if all its events are there, however they were read", () => {
  expect(wasStored([...earlier, ...sent, event(5, "node.completed")])).toBe(true);
  expect(wasStored([...earlier, sent[0]], [sent[1]])).toBe(true);
  expect(wasStored([...earlier, sent[0]], [...earlier, ...sent])).toBe(true);
  expect(wasStored(earlier)).toBe(false);
});

test("another process's write that begins alike, in the same millisecond, is not taken for it", () => {
  expect(wasStored([...earlier, sent[0], event(4, "node.started", '{"lease":3}')])).toBe(false);
  expect(wasStored([...earlier, sent[0]], [...earlier, sent[0]])).toBe(false);
});

test.each(["input", "output"])("nor is one that differs only in its %s, as two answers to an approval do", (field) => {
  expect(wasStored([...earlier, sent[0], { ...sent[1], [field]: "true" }])).toBe(false);
});
