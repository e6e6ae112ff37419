import { createReadStream, createWriteStream } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { permanentFailure } from "@fredica/core/internal";
import { cutAtSilences, FRAME_SAMPLES } from "../audio/cut-at-silences";
import { WAV_HEADER_BYTES } from "../audio/pcm";
import { program } from "../programs/program";
import { programFailed, runProgram } from "../programs/run-program";
import { readCtm } from "./ctm";
import type { Transcriber } from "./transcriber";

/** Its search slows down and grows with the length of an utterance. */
const UTTERANCE_SEC = 20;
/** With nothing louder than -50 dBFS to go by, it hears words in the noise. */
const AUDIBLE = 100;

export interface PocketsphinxOptions {
  /** Default "pocketsphinx_batch". */
  command?: string;
}

/** Offline English, with no key. It is far less accurate than Whisper, and writes no capitals or punctuation. */
export function pocketsphinxTranscriber(options: PocketsphinxOptions = {}): Transcriber {
  const pocketsphinx = program("pocketsphinx", options.command);
  return {
    languages: ["en"],
    effects: "repeatable",
    async transcribe({ wavPath, language = "en" }, task) {
      if (language !== "en") {
        const message = `pocketsphinx knows only English, not "${language}". The host can pick whisperTranscriber().`;
        throw permanentFailure("language_unsupported", message);
      }
      const scratch = dirname(wavPath);
      const pcm = join(scratch, "speech.raw");
      await pipeline(createReadStream(wavPath, { start: WAV_HEADER_BYTES }), createWriteStream(pcm));
      const utterances = await listUtterances(pcm);
      if (utterances.length === 0) return { segments: [], language };
      await writeFile(join(scratch, "utterances"), utterances.join(""));

      let done = 0;
      let reason: string | undefined;
      // Its own silence removal would drop frames, and with them the link between frames and time.
      const args = "-adcin yes -cepdir . -cepext .raw -ctl utterances -ctm words -remove_silence no".split(" ");
      const exit = await runProgram(pocketsphinx, args, {
        signal: task.signal,
        scratch,
        onStderr(line) {
          if (/: at-\d+: [\d.]+ seconds speech/.test(line)) task.progress(++done / utterances.length);
          reason ??= line.match(/^(?:ERROR|FATAL): (?:".*?", line \d+: )?(.*)/)?.[1];
        },
      });
      if (!exit.ok) throw programFailed(pocketsphinx, `${reason}. It needs its model: ${pocketsphinx.install}.`);
      const { segments, doubted } = readCtm(await readFile(join(scratch, "words"), "utf8"));
      if (doubted > 0) task.log(`pocketsphinx took music or noise for speech, it seems. Words left out: ${doubted}.`);
      return { segments, language };
    },
  };
}

/** Lines of a control file: the audio, the first and last frame, and a name that keeps the first frame. */
async function listUtterances(pcm: string): Promise<string[]> {
  const lines: string[] = [];
  for await (const { first, samples } of cutAtSilences(pcm, UTTERANCE_SEC)) {
    const [from, to] = [first, first + samples.length].map((sample) => Math.floor(sample / FRAME_SAMPLES)) as [
      number,
      number,
    ];
    if (to - from >= 10 && samples.some((sample) => sample > AUDIBLE)) lines.push(`speech ${from} ${to} at-${from}\n`);
  }
  return lines;
}
