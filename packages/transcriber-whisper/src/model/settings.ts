import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";

const shapeSchema = z.object({
  d_model: z.int(),
  num_mel_bins: z.int(),
  encoder_layers: z.int(),
  encoder_attention_heads: z.int(),
  decoder_layers: z.int(),
  decoder_attention_heads: z.int(),
  max_target_positions: z.int(),
});

const generationSchema = z.object({
  /** The layer and the head of each attention that follows the speech in time. */
  alignment_heads: z.array(z.tuple([z.int(), z.int()])).min(1),
  lang_to_id: z.record(z.string(), z.int()),
  task_to_id: z.object({ transcribe: z.int() }),
  decoder_start_token_id: z.int(),
  eos_token_id: z.int(),
  prev_sot_token_id: z.int(),
  no_timestamps_token_id: z.int(),
});

export type Settings = z.infer<typeof shapeSchema> & z.infer<typeof generationSchema>;

export async function readSettings(folder: string): Promise<Settings> {
  return {
    ...(await readJson(folder, "config.json", shapeSchema)),
    ...(await readJson(folder, "generation_config.json", generationSchema)),
  };
}

export async function readJson<Value>(folder: string, name: string, schema: z.ZodType<Value>): Promise<Value> {
  const text = await readFile(join(folder, name), "utf8");
  try {
    return schema.parse(JSON.parse(text));
  } catch (error) {
    const field = error instanceof z.ZodError && error.issues[0]?.path[0];
    throw new Error(field ? `${name} lacks the "${String(field)}" of a multilingual Whisper` : `${name} is not JSON`);
  }
}
