import { defineExecutor } from "@fredica/core";
import { z } from "zod";
import { payloadSchema } from "../payload";
import type { Transcriber } from "../transcribers/transcriber";

export function transcriberInfo(transcriber: Transcriber | undefined) {
  return defineExecutor({
    type: "TRANSCRIBER_INFO",
    hidden: true,
    description: "Says whether the host has a transcriber and which languages it knows, without calling it.",
    effects: "none",
    input: payloadSchema({}),
    output: z.object({
      available: z.boolean().describe("Whether TRANSCRIBE_CHUNK can run."),
      languages: z.array(z.string()).nullable().describe("The only languages that it knows, or null for no limit."),
    }),
    run: () => ({ available: transcriber !== undefined, languages: transcriber?.languages?.slice() ?? null }),
  });
}
