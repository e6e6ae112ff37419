import type { Json, JsonObject } from "@fredica/core";
import { InexactNumberError, parseExactJson, quote } from "@fredica/core/internal";
import { Refusal } from "../refusal";
import { readObjectFile } from "../workflow-file/data-file";
import { splitPair } from "./pairs";

/** Text that is not JSON is refused, not taken as a string: most often a shell has eaten its quotes. */
export function parseJsonArgument(flag: string, text: string): Json {
  try {
    return parseExactJson(text);
  } catch (error) {
    if (error instanceof InexactNumberError) throw new Refusal("invalid_arguments", `${flag}: ${error.message}`);
    const message = `${flag} takes JSON, such as '{"id": 1}' or '"some text"' with both pairs of quotes, and got ${quote(text)}.`;
    throw new Refusal("invalid_arguments", message);
  }
}

export interface MockOptions {
  dryRun?: boolean;
  mock?: string[];
  mockFile?: string;
}

export async function readMocks({ dryRun, mock = [], mockFile }: MockOptions): Promise<JsonObject | undefined> {
  if (mock.length === 0 && mockFile === undefined) return undefined;
  if (!dryRun) throw new Refusal("invalid_arguments", "Mocks are only for a dry run. Add --dry-run.");
  const pairs = mock.map((pair): [string, Json] => {
    const [node, json] = splitPair(pair) ?? [];
    if (node && json !== undefined) return [node, parseJsonArgument(`--mock ${node}=`, json)];
    throw new Refusal("invalid_arguments", `--mock takes node=json, and got ${quote(pair)}.`);
  });
  return { ...(mockFile !== undefined && (await readObjectFile(mockFile))), ...Object.fromEntries(pairs) };
}
