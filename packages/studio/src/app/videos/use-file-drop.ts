import { useEffect } from "react";

/** Takes a file that is dropped anywhere on the page, which the browser would otherwise open in the page's place. */
export function useFileDrop(onFile: (file: File) => void): void {
  useEffect(() => {
    const take = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files") || (event.target as Element).matches("input[type=file]")) return;
      event.preventDefault();
      const [file] = event.dataTransfer.files;
      if (file && event.type === "drop") onFile(file);
    };
    const stop = new AbortController();
    for (const type of ["dragover", "drop"] as const) addEventListener(type, take, { signal: stop.signal });
    return () => stop.abort();
  }, [onFile]);
}
