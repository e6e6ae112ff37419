import { defineExecutor, hasPlaceholder, TaskError } from "@fredica/core";
import { z } from "zod";

const share = z.object({ account: z.string(), cents: z.int().nonnegative() });

/** Pure work: with `effects: "none"` it also runs in a dry run, and again after a crash. */
export const splitAmount = defineExecutor({
  type: "SPLIT_AMOUNT",
  description: "Splits an amount by weight, to the cent",
  effects: "none",
  input: z.object({
    cents: z.int().nonnegative(),
    parties: z.array(z.object({ account: z.string(), weight: z.int().nonnegative() })).min(1),
  }),
  output: z.object({ shares: z.array(share) }),

  // A mistake that can be seen in the workflow is reported when it is saved.
  validate({ parties }) {
    if (!Array.isArray(parties) || hasPlaceholder(parties) || parties.some((party) => party?.weight !== 0)) return [];
    return [{ code: "no_weight", message: "Give at least one party a weight above 0.", path: ["parties"] }];
  },

  run({ cents, parties }) {
    // BigInt, since an amount times a weight can pass 2^53.
    const total = parties.reduce((sum, { weight }) => sum + BigInt(weight), 0n);
    if (total === 0n) throw new TaskError("no_weight", "Every party has the weight 0.", { retryable: false });

    // Each gets the rise of the running total, rounded down. That sums exactly, and is under a cent from fair.
    let weightSoFar = 0n;
    let given = 0;
    const shares = parties.map(({ account, weight }) => {
      weightSoFar += BigInt(weight);
      const rise = Number((BigInt(cents) * weightSoFar) / total) - given;
      given += rise;
      return { account, cents: rise };
    });
    return { shares };
  },
});

/**
 * Work with an effect. `bank.transfer({ account, cents }, { signal })` gives a reference. It throws an error whose code
 * is "busy" if it took no order; after any other error, nobody knows.
 */
export const payOut = (bank) =>
  defineExecutor({
    type: "PAY_OUT",
    description: "Transfers one share",
    // `task.once` guards the transfer, so the task around it is safe to repeat.
    effects: "repeatable",
    input: share,
    output: z.object({ reference: z.string() }),
    dryRun: () => ({ reference: "not sent" }),
    run: (order, task) =>
      task.once("transfer", async (effect) => {
        try {
          return { reference: await bank.transfer(order, { signal: task.signal }) };
        } catch (error) {
          if (error.code === "busy") effect.didNotHappen();
          throw error;
        }
      }),
  });

/** What a host passes as `executors`. */
export const payoutExecutors = ({ bank }) => [splitAmount, payOut(bank)];
