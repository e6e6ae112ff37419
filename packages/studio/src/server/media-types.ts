import { basename } from "node:path";
import { quote } from "@fredica/file-roots";
import { mediaTypeNamed } from "../media-extensions";
import { Refusal } from "./refusal";

/** Refuses any other file, so that nothing that a browser would run is ever stored or served. */
export function mediaTypeOf(path: string): string {
  const type = mediaTypeNamed(path);
  if (type) return type;
  const message = `${quote(basename(path))} is not named like a video, sound or subtitle file, such as .mp4, .mp3 or .srt.`;
  throw new Refusal(415, "unsupported_media_type", message);
}
