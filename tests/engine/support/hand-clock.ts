/** Pauses up to this long are the engine's own back-offs, and pass in real time. */
const SHORT_MS = 250;

/** A clock that stands still until it is set. Pass `options` to each engine that goes by it. */
export function handClock(start) {
  let now = Date.parse(start);
  const timers = new Set();
  const clock = {
    now: () => now,
    soon: (callback) => void setImmediate(callback),
    random: Math.random,
    after(delayMs, callback) {
      const timer = { dueMs: now + delayMs, fire: () => cancel() && callback() };
      const real = delayMs <= SHORT_MS ? setTimeout(timer.fire, delayMs) : undefined;
      const cancel = () => {
        clearTimeout(real);
        return timers.delete(timer);
      };
      timers.add(timer);
      return cancel;
    },
  };
  const set = (time) => {
    now = new Date(time).getTime();
    for (const timer of [...timers]) if (timer.dueMs <= now) timer.fire();
  };
  // No lease may run out, however far the clock is moved.
  return { set, pass: (ms) => set(now + ms), options: { environment: { clock }, leaseMs: 1e13 } };
}
