import { Tokenizer } from "@huggingface/tokenizers";
import { z } from "zod";
import { type Listen, loadNetwork } from "./network";
import { readJson, readSettings, type Settings } from "./settings";

export interface Whisper {
  settings: Settings;
  listen: Listen;
  encode(text: string): number[];
  decode(tokens: number[]): string;
}

export async function loadWhisper(folder: string, threads: number): Promise<Whisper> {
  const settings = await readSettings(folder);
  const tokenizer = new Tokenizer(await readJson(folder, "tokenizer.json", z.looseObject({})), {});
  return {
    settings,
    listen: await loadNetwork(folder, settings, threads),
    // A user's "<|en|>" would otherwise be an order to the model.
    encode: (text) =>
      tokenizer.encode(text, { add_special_tokens: false }).ids.filter((id) => id < settings.eos_token_id),
    decode: (tokens) => tokenizer.decode(tokens, { clean_up_tokenization_spaces: false }),
  };
}
