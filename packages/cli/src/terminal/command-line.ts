import type { HostOptions } from "../host/host-options";
import { withoutPasswords } from "./passwords";
import { printableLine } from "./printable";
import { colors } from "./streams";

/** A command for the user to copy. It reaches the same database, and each word stays one word in a shell. */
export function commandLine({ database, queue }: HostOptions, ...words: string[]): string {
  const urls = Object.entries({ database, queue }).flatMap(([name, url]) => (url ? [`--${name}`, url] : []));
  const quoted = [...words, ...urls.map(withoutPasswords)].map((word) =>
    /^[\p{L}\p{N}_.:/@=-]+$/u.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`,
  );
  return colors.bold(printableLine(`${process.env.npm_lifecycle_event ? "npx " : ""}fredica ${quoted.join(" ")}`));
}
