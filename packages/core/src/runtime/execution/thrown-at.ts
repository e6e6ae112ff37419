const SLIPS = [TypeError, ReferenceError, RangeError, SyntaxError];
const FRAME_IN_A_FILE = /^ +at (?!.*\bnode:).*[\\/]([^\\/\n]+:\d+):\d+\)?$/m;

/**
 * A suffix such as " (TypeError at plugin.ts:12)" for the errors that a slip in code causes, whose messages never say
 * where. It leaves out the folder, since whoever can read the run sees it.
 */
export function thrownAt(thrown: unknown): string {
  const kind = SLIPS.find((slip) => thrown instanceof slip);
  // `fetch` reports a network's fault as a TypeError with a cause.
  if (!kind || (thrown as Error).cause !== undefined) return "";
  const place = FRAME_IN_A_FILE.exec(String((thrown as Error).stack))?.[1];
  return place ? ` (${kind.name} at ${place})` : "";
}
