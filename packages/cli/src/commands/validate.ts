import { EXIT } from "../exit-codes";
import type { HostOptions } from "../host/host-options";
import { Refusal } from "../refusal";
import { counted } from "../terminal/counted";
import { formatProblems } from "../terminal/file-problems";
import { printableLine } from "../terminal/printable";
import { tellError } from "../terminal/report-error";
import { colors, printJson, tell } from "../terminal/streams";
import { withCheckingEngine } from "../workflow-file/checking-engine";
import { AS_COPIES, FileSaver } from "../workflow-file/save-files";
import { readWorkflowTree, type WorkflowTree } from "../workflow-file/slot-files";
import { type FileProblem, InvalidFile } from "../workflow-file/source-text";

interface Verdict {
  file: string;
  tree?: WorkflowTree;
  fault?: Refusal;
  warnings: FileProblem[];
}

/** Checks every file, whatever is wrong with the ones before it. */
export async function validate(files: string[], options: HostOptions & { strict?: boolean }): Promise<number> {
  const verdicts = files.map((file): Verdict => ({ file, warnings: [] }));
  for (const verdict of verdicts) verdict.tree = await readWorkflowTree(verdict.file).catch(notingIn(verdict));
  const trees = verdicts.flatMap(({ tree }) => tree ?? []);
  await withCheckingEngine(trees, options, async (engine) => {
    for (const verdict of verdicts) {
      const saver = new FileSaver(engine, AS_COPIES);
      if (verdict.tree) await saver.check(verdict.tree).catch(notingIn(verdict));
      verdict.warnings = saver.warnings;
    }
  });

  const isValid = ({ fault, warnings }: Verdict): boolean => !fault && !(options.strict && warnings.length > 0);
  if (options.json) printJson({ files: verdicts.map((verdict) => asJson(verdict, isValid(verdict))) });
  else for (const verdict of verdicts) tellVerdict(verdict, isValid(verdict));
  return verdicts.every(isValid) ? EXIT.ok : EXIT.refused;
}

function notingIn(verdict: Verdict): (error: unknown) => undefined {
  return (error) => {
    if (!(error instanceof Refusal)) throw error;
    verdict.fault = error;
  };
}

function asJson({ file, fault, warnings }: Verdict, valid: boolean): object {
  const errors = fault ? (fault.details.errors ?? [{ code: fault.code, message: fault.message, file }]) : [];
  return { file, valid, errors, warnings: warnings.map(({ source: _, ...warning }) => warning) };
}

function tellVerdict({ file, fault, warnings }: Verdict, isValid: boolean): void {
  if (fault instanceof InvalidFile) tell(formatProblems("error", fault.problems));
  else if (fault) tellError(fault.message);
  if (warnings.length > 0) tell(formatProblems("warning", warnings));
  const note = warnings.length > 0 ? `, with ${counted(warnings.length, "warning")}` : "";
  if (isValid) tell(colors.green(`${printableLine(file)} is valid${note}.`));
}
