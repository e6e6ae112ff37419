import { setTimeout as sleep } from "node:timers/promises";

/** Does as the manual says a host should: sends a call again for as long as the store is away. */
export async function patiently(call) {
  for (;;) {
    try {
      return await call();
    } catch (error) {
      if (error.code !== "store_unavailable") throw error;
      await sleep(20);
    }
  }
}
