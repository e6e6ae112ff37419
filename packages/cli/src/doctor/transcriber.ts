import {
  DEFAULT_WHISPER_MODEL,
  type WhisperModel,
  type WhisperTranscriber,
  whisperTranscriber,
} from "@fredica/transcriber-whisper";
import type { FredicaConfig } from "../config";
import type { HostOptions } from "../host/host-options";
import { withRecords } from "../host/open-engine";
import { savedChoice } from "../host/saved-transcriber";
import { hostsTranscriber } from "../host/services";
import type { Finding } from "./finding";
import { checkPocketsphinx } from "./programs";

const ok = (detail: string): Finding[] => [{ name: "transcriber", status: "ok", detail }];

/** It calls no service and downloads nothing. */
export async function checkTranscriber(config: FredicaConfig, options: HostOptions): Promise<Finding[]> {
  const own = hostsTranscriber(config, process.env);
  const name = config.media?.transcriber ? "The config file's" : process.env.FREDICA_TRANSCRIBER?.trim();
  if (own && "status" in own) return checkWhisper(name as string, own as WhisperTranscriber);
  if (config.media?.transcriber) return ok(name as string);
  if (own) return name === "pocketsphinx" ? [await checkPocketsphinx()] : ok("FREDICA_TRANSCRIBER_URL; not called");
  // A database that cannot be opened has its own line.
  const saved = await withRecords(options, savedChoice).catch(() => undefined);
  const { model = DEFAULT_WHISPER_MODEL, base_url } = saved?.value ?? {};
  if (base_url) return ok(`The service at ${new URL(base_url).host}; not called`);
  return checkWhisper(model, whisperTranscriber({ model: model as WhisperModel }));
}

async function checkWhisper(name: string, whisper: WhisperTranscriber): Promise<Finding[]> {
  const { folder, missingBytes } = await whisper.status();
  if (missingBytes === 0) return ok(`${name}, in ${folder}`);
  const detail = `The first transcript will download ${name} (${Math.round(missingBytes / 1e6)} MB). HF_ENDPOINT can name a mirror.`;
  return [{ name: "transcriber", status: "missing", detail }];
}
