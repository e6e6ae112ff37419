import { defineExecutor } from "@fredica/core";
import { permanentFailure } from "@fredica/core/internal";
import { quote } from "@fredica/file-roots";
import { z } from "zod";
import { isChunkName } from "../audio/chunk-name";
import { payloadSchema } from "../payload";
import type { Toolbox } from "../toolbox";

export function deleteChunks({ roots }: Toolbox) {
  return defineExecutor({
    type: "DELETE_CHUNKS",
    hidden: true,
    description: "Deletes the chunks that SPLIT_AUDIO wrote, and no other file.",
    effects: "repeatable",
    input: payloadSchema({ chunks: z.array(z.object({ path: z.string() })).describe("SPLIT_AUDIO's chunks.") }),
    output: z.object({
      deleted: z.int().describe("How many. One that is gone already, or was edited, is passed over."),
    }),
    async run({ chunks }) {
      let deleted = 0;
      for (const { path } of chunks) {
        // By the real name, since a link with a chunk's name could lead to another task's output.
        const file = await roots.locate(path);
        if (!isChunkName(file))
          throw permanentFailure("path_invalid", `${quote(path)} is not one of SPLIT_AUDIO's chunks.`);
        if (await roots.remove(file)) deleted++;
      }
      return { deleted };
    },
  });
}
