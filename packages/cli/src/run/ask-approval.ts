import type { EngineApi, Json } from "@fredica/core";
import { getOwn, verdictFieldOf } from "@fredica/core/internal";
import { hasCode, ignoring } from "../refusal";
import { printable, printableLine } from "../terminal/printable";
import { prompt } from "../terminal/prompt";
import { tellError } from "../terminal/report-error";
import { colors, tell } from "../terminal/streams";
import { toYaml } from "../terminal/yaml-output";
import { type Approval, answerTo, canReject, fieldsOf, requiredFieldsOf } from "./approvals";

export function tellQuestion({ node, question }: Approval): void {
  tell(`${colors.yellow("?")} ${colors.bold(printableLine(node))} waits for an answer.`);
  if (question === null || JSON.stringify(question) === "{}") return;
  tell(printable(typeof question === "string" ? question : toYaml(question)).replace(/^/gm, "  "));
}

/** Asks at the terminal, and sends the answer. False if the user leaves it for later, or `signal` aborts. */
export async function askApproval(
  { runs }: EngineApi,
  runId: string,
  approval: Approval,
  signal: AbortSignal,
): Promise<boolean> {
  tellQuestion(approval);
  for (;;) {
    try {
      const value = await readAnswer(approval, signal);
      if (value === undefined) return false;
      // A conflict means that someone else was quicker.
      await runs.signal({ run_id: runId, node_id: approval.node, value }).catch((error: Error) => {
        ignoring("signal_conflict")(error);
        tellError(error.message);
      });
      return true;
    } catch (error) {
      if (!hasCode(error, "invalid_signal", "invalid_inputs")) throw error;
      tellError((error as Error).message);
    }
  }
}

async function readAnswer(approval: Approval, signal: AbortSignal): Promise<Json | undefined> {
  const mayReject = canReject(approval);
  const question = mayReject ? "Approve? y, n, or Enter for later: " : "Go on? y, or Enter for later: ";
  let verdict: string | undefined;
  do verdict = (await prompt(question, { signal }))?.trim().toLowerCase();
  while (verdict && !/^(y|yes|n|no)$/.test(verdict));
  const isYes = verdict?.startsWith("y") === true;
  if (!verdict || (!isYes && !mayReject)) return undefined;

  const pairs: string[] = [];
  for (const [name, field] of Object.entries(fieldsOf(approval))) {
    if (name === verdictFieldOf(approval.schema)) continue;
    const choices = getOwn(field, "enum");
    const hints = [
      Array.isArray(choices) ? choices.join(", ") : getOwn(field, "type"),
      !requiredFieldsOf(approval).includes(name) && "optional",
    ].filter(Boolean);
    const text = await prompt(printableLine(`${name}${hints.length > 0 ? ` (${hints.join("; ")})` : ""}: `), {
      signal,
    });
    if (text === undefined) return undefined;
    if (text !== "") pairs.push(`${name}=${text}`);
  }
  return answerTo(approval, isYes, pairs);
}
