import { useFormats } from "@fredica/react-flow-kit/ui";
import { useEffect, useState } from "react";
import { mediaTypeNamed } from "../../media-extensions";
import { upload, useSettings } from "../studio-api";
import { useTexts } from "./messages";

export interface Uploads {
  /** Why the server would refuse it. A browser that is refused in mid-upload does not hear why. */
  problemOf(file: File): string | undefined;
  /** Gives the file's path on the server. A file that has arrived is not sent again. */
  send(file: File): Promise<string>;
  sending: { file: File; fraction: number } | undefined;
}

/** Uploads that stop when their component goes. */
export function useUploads(): Uploads {
  const texts = useTexts();
  const formats = useFormats();
  const limit = useSettings()?.max_upload_bytes ?? Number.POSITIVE_INFINITY;
  const [sending, setSending] = useState<Uploads["sending"]>();
  const [{ arrived, stop }] = useState(() => ({ arrived: new Map<File, string>(), stop: new AbortController() }));
  useEffect(() => () => stop.abort(), [stop]);
  return {
    sending,
    problemOf({ name, size }) {
      if (!mediaTypeNamed(name) || /\.(txt|md)$/i.test(name)) return texts.notMedia(name);
      if (size === 0) return texts.emptyFile(name);
      return size > limit ? texts.tooLarge(name, formats.bytes(limit)) : undefined;
    },
    async send(file) {
      const show = (fraction: number): void => setSending({ file, fraction });
      const path = arrived.get(file) ?? (await upload(file, stop.signal, show).finally(() => setSending(undefined)));
      arrived.set(file, path);
      return path;
    },
  };
}
