import { fileURLToPath } from "node:url";
import { type StudioHandler, type StudioOptions, studioHandler } from "./server/handler";

export type {
  SaveTranscriberRequest,
  TranscriberChoice,
  TranscriberSetting,
  TranscriberState,
} from "./transcriber-setting";
export type { StudioHandler, StudioOptions };

/** Serves the studio. It checks no credentials, so the host does that first, and mounts `@fredica/http` at /api. */
export function createStudioHandler(options: StudioOptions): StudioHandler {
  return studioHandler(options, fileURLToPath(new URL("../dist/app", import.meta.url)));
}
