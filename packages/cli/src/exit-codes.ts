/** A signal gives 128 plus its number, as in a shell. */
export const EXIT = {
  ok: 0,
  /** The run failed, or another process cancelled it. For `doctor`, something needed does not work. */
  failed: 1,
  /** Nothing was done, because the arguments, the workflow or the settings are wrong. */
  refused: 2,
  /** The database or the queue cannot be used, or the command has a fault. */
  broken: 3,
  /** The run waits for an approval. */
  waiting: 4,
} as const;
