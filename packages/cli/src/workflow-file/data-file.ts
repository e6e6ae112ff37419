import { createReadStream } from "node:fs";
import { realpath } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import type { JsonObject, Problem } from "@fredica/core";
import { DEFAULT_LIMITS, isObject } from "@fredica/core/internal";
import { Refusal } from "../refusal";
import { parseJson } from "./parse-json";
import { parseYaml } from "./parse-yaml";
import { type FileProblem, SourceText } from "./source-text";

export interface DataFile {
  /** As the user wrote it. */
  name: string;
  /** Absolute, with no symbolic link in it. */
  path: string;
  /** Not yet validated. */
  content: unknown;
  locate(problems: readonly Problem[]): FileProblem[];
}

/** A workflow, or other data, as JSON or YAML. */
export async function readDataFile(file: string): Promise<DataFile> {
  const source = new SourceText(file, await readText(file));
  if (source.text.trim() === "") throw unreadable(file, "is empty");
  const { value, offsetOf } = /\.jsonc?$/i.test(file) ? parseJson(source) : parseYaml(source);
  return {
    name: file,
    // A pipe has no real path.
    path: await realpath(file).catch(() => file),
    content: withoutSchemaLink(value),
    locate: (problems) => source.locate(problems.map((problem) => ({ ...problem, offset: offsetOf(problem.path) }))),
  };
}

/** A file of inputs or mocks. */
export async function readObjectFile(file: string): Promise<JsonObject> {
  const { content } = await readDataFile(file);
  if (isObject(content)) return content;
  throw unreadable(file, "must hold one object, of names and their values");
}

async function readBytes(file: string): Promise<Buffer> {
  const limit = DEFAULT_LIMITS.definitionBytes;
  const bytes = await buffer(createReadStream(file, { end: limit })).catch((error: NodeJS.ErrnoException) => {
    const reasons: Record<string, string> = { ENOENT: "does not exist", EISDIR: "is a folder, not a file" };
    throw unreadable(file, reasons[error.code ?? ""] ?? `cannot be read: ${error.message}`);
  });
  if (bytes.length > limit) throw unreadable(file, `is over ${limit / 2 ** 20} MiB, the limit for a file`);
  return bytes;
}

export async function readText(file: string): Promise<string> {
  const bytes = await readBytes(file);
  try {
    return new TextDecoder(getBOMEncoding(bytes) ?? "utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw unreadable(file, "is not UTF-8 text. If it is JSON or YAML, save it as UTF-8");
  }
}

/** `$schema` is there for the editor. */
function withoutSchemaLink(value: unknown): unknown {
  if (typeof value === "object" && value !== null) Reflect.deleteProperty(value, "$schema");
  return value;
}

function unreadable(file: string, reason: string): Refusal {
  return new Refusal("file_unreadable", `${JSON.stringify(file)} ${reason}.`);
}
