import { existsSync, statSync } from "node:fs";
import type { Definition, EngineApi } from "@fredica/core";
import { didYouMean, quote } from "@fredica/core/internal";
import { ignoring, Refusal } from "../refusal";
import { readPages } from "../terminal/listing";
import { isCopyId } from "./copy-id";
import { WORKFLOW_ENDING } from "./slot-files";

/** Whether an argument names a file, rather than a saved workflow. */
export function isFileName(workflow: string): boolean {
  if (WORKFLOW_ENDING.test(workflow) || /^(\.{0,2}[/\\]|[a-z]:\\)/i.test(workflow)) return true;
  try {
    return !statSync(workflow).isDirectory();
  } catch {
    return false;
  }
}

export async function requireSaved({ definitions }: EngineApi, id: string): Promise<Definition> {
  const found = await definitions.get(id).catch(ignoring("definition_not_found", "invalid_request"));
  if (found) return found;
  if (isFileName(id)) {
    const message = `This takes the id of a saved or built-in workflow, not a file such as ${quote(id)}. \`fredica workflows import\` saves a file.`;
    throw new Refusal("definition_not_found", message, { id });
  }
  const ids = (await readPages((page) => definitions.list(page), 300)).map((each) => each.id);
  const files = [".yaml", ".yml", ".json"].map((ending) => id + ending).filter((name) => existsSync(name));
  const known = [...files, ...ids.filter((each) => !isCopyId(each))];
  const hint = didYouMean(files[0] ?? id, known) || " `fredica workflows list` shows those.";
  throw new Refusal("definition_not_found", `${quote(id)} is neither a file nor a saved or built-in workflow.${hint}`, {
    id,
  });
}
