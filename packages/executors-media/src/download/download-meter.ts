import type { TaskContext } from "@fredica/core";
import { permanentFailure } from "@fredica/core/internal";
import { isSubtitleName } from "../transcript/subtitle-reader";

export const PROGRESS_TEMPLATE =
  "download:progress %(progress.downloaded_bytes)s %(progress.total_bytes)s %(progress.total_bytes_estimate)s %(progress.filename)s";

/** Gives a reader of yt-dlp's lines that reports progress, and throws once the files are known to pass `maxBytes`. */
export function downloadMeter(maxBytes: number, task: TaskContext): (line: string) => void {
  const sizes = new Map<string, number>();
  let picture: string | undefined;
  return (line) => {
    const [, counts = "", file] = line.match(/^progress (\S+ \S+ \S+) (.*)/) ?? [];
    if (file === undefined) return;
    // What is not known is "NA". A stream's estimate swings too widely to refuse it by.
    const [bytes = 0, stated = 0, estimate = 0] = counts.split(" ").map((count) => Number(count) || 0);
    sizes.set(file, Math.max(bytes, stated));
    if ([...sizes.values()].reduce((sum, size) => sum + size) > maxBytes) {
      const message = `The download is larger than the ${maxBytes.toLocaleString("en")} bytes that the host allows (its \`maxDownloadBytes\`). A lower "max_height" may fit.`;
      throw permanentFailure("limit_exceeded", message);
    }
    const total = stated || estimate;
    if (isSubtitleName(file) || total === 0) return;
    // The picture comes first and is most of the bytes. Whether sound follows is not known yet.
    picture ??= file;
    const fraction = Math.min(1, bytes / total);
    task.progress(file === picture ? 0.85 * fraction : 0.85 + 0.1 * fraction, "Downloading");
  };
}
