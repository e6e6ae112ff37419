import type { Effects, TaskContext } from "@fredica/core";
import type { Segment } from "../transcript/transcript";

export interface TranscriptionRequest {
  /** A 16 kHz, 16-bit mono WAV file with a 44-byte header, alone in a temporary folder that may be written to. */
  wavPath: string;
  durationSec: number;
  /** An ISO 639 code, when the workflow names the language. */
  language: string | undefined;
  /** The script that the workflow's language implies, as an ISO 15924 code: "Hans" for "zh", and "Hant" for "zh-TW". */
  script?: string | undefined;
  /** Names and terms to expect. */
  prompt: string | undefined;
}

export interface Transcription {
  /** Times count from the start of the file. */
  segments: Segment[];
  /** A code or an English name. Without it, the text decides. */
  language?: string;
}

/** Turns speech into text. The host picks one; a workflow cannot. */
export interface Transcriber {
  /** The codes of the only languages that it knows. Left out, it takes any. */
  readonly languages?: readonly string[];
  /** Default "once", for a service that bills. With "repeatable", a chunk that a crash interrupts is sent again. */
  readonly effects?: Effects;
  transcribe(request: TranscriptionRequest, task: TaskContext): Promise<Transcription>;
}
