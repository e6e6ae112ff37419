import { isUint8Array } from "node:util/types";
import type { Definition, DefinitionContent } from "../../../model/definition";
import { FredicaError, messageOf } from "../../../model/errors";
import { InexactNumberError, parseExactJson } from "../../../model/exact-numbers";
import { describeValue } from "../../../model/field-issues";
import { freeze } from "../../../model/frozen-json";
import { isObject, type Json, type JsonObject } from "../../../model/json";
import { type Limits, limitExceeded } from "../../../model/limits";
import { identifierSchema } from "../../../model/nodes/fields";
import { didYouMean, quote } from "../../../model/suggest";
import { contentOf, type Library, nodeFieldValues, type Owner, type Pin } from "../../records/definitions/library";
import { parseApart, pauseIfLong } from "../../records/definitions/long-steps";
import type { Reader } from "./reader";

const FORMAT = "fredica-workflow";
const FORMAT_VERSION = 1;
const FILE_FIELDS = ["$schema", "format", "format_version", "definition", "sub_workflows"];
const MOST_SUB_WORKFLOWS = 1000;

/** It has no version or times, so that equal workflows give equal files. */
export type ExportedDefinition = DefinitionContent &
  Pick<Definition, "id" | "source_type" | "draft"> & { parent_def_id?: string };

export interface WorkflowFile {
  format: typeof FORMAT;
  format_version: typeof FORMAT_VERSION;
  definition: ExportedDefinition;
  sub_workflows: ExportedDefinition[];
}

/** One workflow of a file, in its stored form. It has not been validated. */
export interface FileEntry {
  readonly id: string | undefined;
  readonly content: JsonObject;
  readonly isSystem: boolean;
  readonly isDraft: boolean;
  /** Set for a fork. */
  readonly parentId: string | undefined;
}

/** A version, with the sub-workflows that it would get if it were started now. */
export async function exportFile(library: Library, pin: Pin): Promise<WorkflowFile> {
  const members = new Map<string, { owner: Owner; definition: Definition }>();
  members.set(pin[1], { owner: pin[0], definition: await library.readVersion(pin) });
  for (const { owner, definition } of members.values()) {
    for (const id of nodeFieldValues(definition, "sub_def_id")) {
      const head = members.has(id) || !isId(id) ? undefined : await library.find(owner, id);
      if (!head?.runnable) continue;
      const child = await library.readVersion([head.owner, id, head.runnable.version]);
      members.set(id, { owner: head.owner, definition: child });
    }
  }
  const [definition, ...sub_workflows] = [...members.values()].map((member) => exported(member.definition));
  return {
    format: FORMAT,
    format_version: FORMAT_VERSION,
    definition: definition as ExportedDefinition,
    sub_workflows,
  };
}

function exported(definition: Definition): ExportedDefinition {
  const { id, source_type, parent_def_id, draft } = definition;
  return {
    id,
    source_type,
    ...(parent_def_id && { parent_def_id }),
    ...(draft && { draft }),
    ...contentOf(definition),
  };
}

/** The main workflow of a file, and then its sub-workflows. The file is read before the first pause. */
export async function readFile(file: unknown, reader: Reader): Promise<FileEntry[]> {
  const whole = await privateCopy(file, reader);
  if (!isObject(whole)) throw invalidImport(`The file must hold a workflow, not ${describeValue(whole)}.`);
  const entries: FileEntry[] = [];
  const ids = new Set<string | undefined>();
  for (const [position, workflow] of workflowsIn(whole).entries()) {
    const place = position === 0 ? "The file's workflow" : `The file's sub_workflows[${position - 1}]`;
    if (!isObject(workflow)) throw invalidImport(`${place} must be an object, not ${describeValue(workflow)}.`);
    const { id, ...content } = await reader.adopt(workflow);
    if (id === undefined ? position > 0 : !isId(id)) {
      throw invalidImport(`${place} needs an id: text of 1 to 256 characters, with no control character.`);
    }
    if (ids.has(id as string)) throw invalidImport(`The file has the id ${quote(id as string)} twice. Remove one.`);
    ids.add(id as string);
    const isFork = workflow.source_type === "system_fork";
    if (isFork && !isId(workflow.parent_def_id))
      throw invalidImport(`${place} is a fork, and needs its parent_def_id.`);
    entries.push({
      id: id as string | undefined,
      content,
      isSystem: workflow.source_type === "system",
      isDraft: workflow.draft === true,
      parentId: isFork ? (workflow.parent_def_id as string) : undefined,
    });
  }
  return entries;
}

async function privateCopy(file: unknown, { limits, clock }: Reader): Promise<unknown> {
  if (typeof file === "string" || isUint8Array(file)) {
    const parsed = parse(file, limits);
    await pauseIfLong(file.length, clock);
    return parsed;
  }
  if (!isObject(file)) return file;
  const rules = { subject: "The file", sizeLimit: "definitionBytes", invalidCode: "invalid_import" } as const;
  // A sub-workflow lies two levels down.
  return parseApart(freeze(file, rules, { ...limits, jsonDepth: limits.jsonDepth + 2 }).text, clock);
}

function parse(file: string | Uint8Array, limits: Limits): unknown {
  if (Buffer.byteLength(file) > limits.definitionBytes)
    throw limitExceeded("The file is too large", "definitionBytes", limits);
  try {
    const text = typeof file === "string" ? file : new TextDecoder("utf-8", { fatal: true }).decode(file);
    // `trim` also drops a byte order mark.
    return parseExactJson(text.trim());
  } catch (error) {
    if (error instanceof InexactNumberError) throw invalidImport(`In the file, ${error.message}`);
    throw invalidImport(`The file is not valid JSON in UTF-8: ${messageOf(error)}.`);
  }
}

function workflowsIn(file: JsonObject): (Json | undefined)[] {
  if (file.format === undefined && file.definition === undefined) return [file];
  if ((file.format ?? FORMAT) !== FORMAT) {
    throw invalidImport(`The file's format is ${describeValue(file.format)}, and only ${quote(FORMAT)} can be read.`);
  }
  if ((file.format_version ?? FORMAT_VERSION) !== FORMAT_VERSION) {
    const found = `The file's format_version is ${describeValue(file.format_version)}`;
    throw invalidImport(
      `${found}, and this release reads the number ${FORMAT_VERSION}. A newer file needs a newer release.`,
    );
  }
  for (const field of Object.keys(file).filter((key) => !FILE_FIELDS.includes(key))) {
    throw invalidImport(`${quote(field)} is not a field of a workflow file.${didYouMean(field, FILE_FIELDS)}`);
  }
  if (file.definition === undefined) throw invalidImport('The file has no "definition".');
  const children = file.sub_workflows ?? [];
  if (!Array.isArray(children) || children.length > MOST_SUB_WORKFLOWS) {
    throw invalidImport(`The file's sub_workflows must be an array of at most ${MOST_SUB_WORKFLOWS} workflows.`);
  }
  return [file.definition, ...children];
}

function isId(value: unknown): value is string {
  return identifierSchema.safeParse(value).success;
}

function invalidImport(message: string): FredicaError {
  return new FredicaError("invalid_import", message);
}
