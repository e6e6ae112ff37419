import { randomUUID } from "node:crypto";
import { appendFile } from "node:fs/promises";
import { payoutExecutors } from "./plugin.mjs";

/** Stands in for a bank: each transfer is a line of transfers.txt. */
const bank = {
  async transfer({ account, cents }) {
    await appendFile("transfers.txt", `${account} ${cents}\n`);
    return randomUUID();
  },
};

export default { executors: payoutExecutors({ bank }) };
