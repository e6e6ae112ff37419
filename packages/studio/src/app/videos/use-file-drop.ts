import { useEffect } from "react";

/** Takes the files that are dropped anywhere on the page, which the browser would otherwise open in its place. */
export function useFileDrop(onFiles: (files: File[]) => void): void {
  useEffect(() => {
    const take = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files") || (event.target as Element).matches("input[type=file]")) return;
      event.preventDefault();
      if (event.type === "drop") onFiles([...event.dataTransfer.files]);
    };
    const stop = new AbortController();
    for (const type of ["dragover", "drop"] as const) addEventListener(type, take, { signal: stop.signal });
    return () => stop.abort();
  }, [onFiles]);
}
