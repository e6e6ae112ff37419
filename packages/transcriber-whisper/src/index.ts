export type { DownloadOptions } from "./hub/cached-model";
export { DEFAULT_WHISPER_MODEL, WHISPER_MODELS, type WhisperModel } from "./hub/models";
export {
  type WhisperOptions,
  type WhisperStatus,
  type WhisperTranscriber,
  whisperTranscriber,
} from "./whisper-transcriber";
