import { FredicaError } from "@fredica/core";
import { EXIT } from "../exit-codes";
import { Refusal } from "../refusal";
import { InvalidFile } from "../workflow-file/source-text";
import { formatProblems } from "./file-problems";
import { withFix } from "./fixes";
import { withoutPasswords } from "./passwords";
import { printable, printableLine } from "./printable";
import { colors, printJson, tell } from "./streams";

export function tellError(message: string): void {
  tell(`${colors.red("error:")} ${printableLine(withoutPasswords(message))}`);
}

export function tellWarning(message: string): void {
  tell(`${colors.yellow("warning:")} ${printableLine(withoutPasswords(message))}`);
}

/** Shows why a command could not do its work, and gives the exit code. */
export function reportError(error: unknown, asJson = false): number {
  const isKnown = error instanceof Refusal || error instanceof FredicaError;
  const { code, details } = isKnown ? error : { code: "internal_error", details: {} };
  const message = withoutPasswords(withFix({ code, message: isKnown ? error.message : String(error) }).message);

  if (error instanceof InvalidFile) tell(formatProblems("error", error.problems));
  else if (isKnown) tellError(message);
  else tell(printable(withoutPasswords((error as Error)?.stack ?? message)));

  if (asJson) printJson({ error: { code, message, details } });
  return !isKnown || /^(store|queue)_/.test(code) ? EXIT.broken : EXIT.refused;
}
