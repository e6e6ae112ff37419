import * as EffectClock from "effect/Clock";
import * as Duration from "effect/Duration";
import * as Effect from "effect/Effect";
import { MixedScheduler } from "effect/Scheduler";
import type { Clock } from "./clock";

/** Runs an effect whose every sleep and pause goes through the engine's clock, so that a simulation can replay it. */
export function runOn<Result>(clock: Clock, effect: Effect.Effect<Result, unknown>): Promise<Result> {
  const scheduler = new MixedScheduler("async", (task) => {
    clock.soon(task);
    return () => {};
  });
  return Effect.runPromise(Effect.provideService(effect, EffectClock.Clock, adapt(clock)), { scheduler });
}

function adapt(clock: Clock): EffectClock.Clock {
  const nanos = (): bigint => BigInt(Math.round(clock.now())) * 1_000_000n;
  return {
    currentTimeMillisUnsafe: () => clock.now(),
    currentTimeMillis: Effect.sync(() => clock.now()),
    currentTimeNanosUnsafe: nanos,
    currentTimeNanos: Effect.sync(nanos),
    monotonicTimeNanosUnsafe: nanos,
    monotonicTimeNanos: Effect.sync(nanos),
    sleep: (duration) =>
      Effect.callback((resume) => Effect.sync(clock.after(Duration.toMillis(duration), () => resume(Effect.void)))),
  };
}

/** Fails with the very error that the promise gives. */
export function awaited<Result>(work: () => Promise<Result>): Effect.Effect<Result, unknown> {
  return Effect.tryPromise({ try: work, catch: (error) => error });
}

/** Waits for a condition, or for a deadline that may move. For shutting down, where a few milliseconds do not matter. */
export function waitUntil(isMet: () => boolean, deadline: () => number): Effect.Effect<void> {
  return Effect.gen(function* () {
    while (!isMet() && (yield* EffectClock.currentTimeMillis) < deadline()) yield* Effect.sleep(2);
  });
}
