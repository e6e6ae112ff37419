import { useFormats } from "@fredica/react-flow-kit/ui";
import { useEffect, useState } from "react";
import { mediaTypeNamed } from "../../media-extensions";
import { upload, useSettings } from "../studio-api";
import { useTexts } from "./messages";

interface Uploads {
  /** Gives the file's path on the server. A file that has arrived is not sent again. */
  send(file: File): Promise<string>;
  /** From 0 to 1, while one is on its way. */
  progress: number | undefined;
}

/** Uploads that stop when their component goes. */
export function useUploads(): Uploads {
  const texts = useTexts();
  const formats = useFormats();
  const limit = useSettings()?.max_upload_bytes ?? Number.POSITIVE_INFINITY;
  const [progress, setProgress] = useState<number>();
  const [{ arrived, stop }] = useState(() => ({ arrived: new Map<File, string>(), stop: new AbortController() }));
  useEffect(() => () => stop.abort(), [stop]);
  return {
    progress,
    async send(file) {
      // The server checks these too, but a browser that is refused in mid-upload does not hear why.
      if (!mediaTypeNamed(file.name)) throw new Error(texts.notMedia(file.name));
      if (file.size > limit) throw new Error(texts.tooLarge(file.name, formats.bytes(limit)));
      const path =
        arrived.get(file) ?? (await upload(file, stop.signal, setProgress).finally(() => setProgress(undefined)));
      arrived.set(file, path);
      return path;
    },
  };
}
