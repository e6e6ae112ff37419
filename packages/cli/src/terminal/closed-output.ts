function unlessReaderHasGone(error: NodeJS.ErrnoException): void {
  if (error.code !== "EPIPE" && error.code !== "EIO") throw error;
}

/** A reader that has gone, as after `| head` or a closed terminal, is no fault, and a run must still be wound up. */
export function outliveReaders(): void {
  for (const stream of [process.stdout, process.stderr]) {
    stream.off("error", unlessReaderHasGone).on("error", unlessReaderHasGone);
  }
}
