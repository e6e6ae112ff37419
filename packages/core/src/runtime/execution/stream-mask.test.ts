import fc from "fast-check";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { systemClock } from "../ports/clock";
import { SecretMask } from "./secret-mask";
import { StreamMask } from "./stream-mask";

const KEY = "tok_live_9fK2/xQ7mZp41LbVw";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function streaming(secret = KEY) {
  const mask = new SecretMask();
  mask.add("key", secret);
  const sent = [];
  return { sent, stream: new StreamMask(mask, systemClock, (value) => sent.push(value)) };
}

function piecesOf(text, sizes) {
  const pieces = [];
  for (let at = 0; at < text.length; at += pieces.at(-1).length)
    pieces.push(text.slice(at, at + sizes[pieces.length % sizes.length]));
  return pieces;
}

test("however a text is cut, its pieces join to the masked text, and keep their shape", () => {
  const forms = [KEY, KEY.slice(0, 12), KEY.slice(-9), encodeURIComponent(KEY), KEY.replace("/", "\\/")];
  const sizes = fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1 });
  const property = fc.property(fc.array(fc.constantFrom(...forms, "tok", "字", "to live")), sizes, (words, cuts) => {
    const { sent, stream } = streaming();
    const pieces = piecesOf(words.join(", "), cuts);
    for (const [n, text] of pieces.entries()) {
      stream.add({ type: "token", n, delta: { text } });
      stream.add({ reasoning: "hm" });
    }
    stream.close();
    const tokens = sent.filter(({ type }) => type === "token");
    expect(tokens.map(({ delta }) => delta.text).join("")).toBe(
      words.map((word) => (forms.includes(word) ? "***" : word)).join(", "),
    );
    expect([tokens.map(({ n }) => n), sent.length]).toEqual([[...pieces.keys()], 2 * pieces.length]);
    expect(vi.getTimerCount()).toBe(0);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("a value goes once enough has followed it, or after a second", () => {
  const { sent, stream } = streaming();
  stream.add("Hello");
  stream.add(", and here is a good deal more");
  expect(sent).toEqual(["Hello"]);
  vi.advanceTimersByTime(1000);
  expect(sent).toHaveLength(2);
});

test("a stream that stalls inside a secret shows fewer than 8 of its characters", () => {
  const secret = "correct horse battery staple ".repeat(10).trim();
  const { sent, stream } = streaming(secret);
  for (const piece of `(${secret})`) {
    stream.add(piece);
    vi.advanceTimersByTime(1000);
  }
  expect(sent.join("")).toBe("(correct***)");
});

test("values with ever new keys all arrive", () => {
  const { sent, stream } = streaming();
  const values = Array.from({ length: 5000 }, (_, n) => ({ [`key${n}`]: n % 2 ? "" : "text" }));
  for (const value of values) stream.add(value);
  stream.close();
  expect(sent).toEqual(values);
});
