import { createInterface } from "node:readline";
import { Writable } from "node:stream";
import { text } from "node:stream/consumers";
import { Refusal } from "../refusal";
import { isInteractive } from "./streams";

export const canPrompt = (): boolean => isInteractive && process.stdin.isTTY === true;

interface PromptOptions {
  isHidden?: boolean;
  signal?: AbortSignal;
}

/** One typed line, or undefined after Ctrl-C, Ctrl-D or an abort. */
export function prompt(question: string, { isHidden, signal }: PromptOptions = {}): Promise<string | undefined> {
  if (signal?.aborted) return Promise.resolve(undefined);
  const output = isHidden ? new Writable({ write: (_chunk, _encoding, done) => done() }) : process.stderr;
  const lines = createInterface({ input: process.stdin, output, terminal: true, signal });
  if (isHidden) process.stderr.write(question);
  return new Promise((resolve) => {
    let answer: string | undefined;
    lines.question(question, (line) => {
      answer = line;
      lines.close();
    });
    lines.once("close", () => {
      if (isHidden || answer === undefined) process.stderr.write("\n");
      resolve(answer);
    });
  });
}

/** Never an argument, which the shell's history and `ps` would show. */
export async function readSecret(what: string): Promise<string> {
  const given = process.stdin.isTTY
    ? await prompt(`${what} (hidden): `, { isHidden: true })
    : await text(process.stdin);
  // The line break that `echo` and editors end with is no part of it.
  const value = given?.replace(/\r?\n$/, "");
  if (value) return value;
  throw new Refusal("invalid_arguments", `${what} is empty, so nothing was stored. Type it, or pipe it in.`);
}
