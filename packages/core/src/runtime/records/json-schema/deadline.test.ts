import { expect, it } from "vitest";
import { DeadlineError, withDeadline } from "./deadline";

it("does not count the time in which the process has no core", () => {
  const pause = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 400);
  expect(withDeadline(200, pause)).toBe("timed-out");
});

it("stops work that never ends", () => {
  expect(() => withDeadline(10, () => /^(a+)+$/.test(`${"a".repeat(64)}!`))).toThrow(DeadlineError);
});
