import type { Transcription, TranscriptionRequest } from "@fredica/executors-media";

/** To the model's process, which takes one request at a time. */
export type Order = TranscriptionRequest | "stop";

/** Any number of `progress`, and then one of the others. */
export type Report =
  | { kind: "progress"; fraction: number }
  | { kind: "done"; transcription: Transcription }
  | { kind: "failed"; code: string; message: string };
