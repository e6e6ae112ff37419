import { appendFile, statfs } from "node:fs/promises";
import { defineExecutor } from "@fredica/core";
import { z } from "zod";

export const measureDisk = defineExecutor({
  type: "MEASURE_DISK",
  // It changes nothing, so a dry run calls it too.
  effects: "none",
  output: z.object({ free_gb: z.number() }),
  async run() {
    const { bavail, bsize } = await statfs(".");
    return { free_gb: Math.round((bavail * bsize) / 1e9) };
  },
});

export const sendReport = defineExecutor({
  type: "SEND_REPORT",
  input: z.object({ text: z.string() }),
  output: z.object({ sent_at: z.iso.datetime() }),
  // A file stands in for a mail server. No retry or resume adds the line again.
  run: ({ text }, task) =>
    task.once("mail", async () => {
      await appendFile("outbox.txt", `${text}\n`);
      return { sent_at: new Date().toISOString() };
    }),
});
