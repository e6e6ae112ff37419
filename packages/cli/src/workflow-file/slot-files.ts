import { readdir, stat } from "node:fs/promises";
import { dirname, isAbsolute, join, parse, relative } from "node:path";
import type { Json } from "@fredica/core";
import { getOwn, quote } from "@fredica/core/internal";
import { hasCode, Refusal } from "../refusal";
import { type DataFile, readDataFile, readText } from "./data-file";
import { isExport, partsOfExport } from "./export-file";
import { InvalidFile } from "./source-text";

export const WORKFLOW_ENDING = /\.(ya?ml|jsonc?)$/i;

/** A workflow file, with the files that its slots lead to. */
export interface WorkflowTree {
  file: DataFile;
  /** By `sub_def_id`. Undefined for one that no file has, which must be saved or built in. */
  slots: ReadonlyMap<string, WorkflowTree | undefined>;
}

/** A slot names its sub-workflow by a path from its own file, or by the id or the name of a file beside it. */
export async function readWorkflowTree(name: string): Promise<WorkflowTree> {
  return treeOf(await readDataFile(name));
}

export async function treeOf(file: DataFile): Promise<WorkflowTree> {
  if (!isExport(file)) return new TreeReader().follow(file, []);
  const { definition, subWorkflows } = partsOfExport(file);
  return new TreeReader(subWorkflows).follow(definition, []);
}

/** What a file is called once it is saved. */
export function ownIdOf({ content, name }: DataFile): string {
  const id = getOwn(content as Json, "id");
  return typeof id === "string" ? id : parse(name).name;
}

export function nodesOf(content: unknown): Json[] {
  const nodes = getOwn(content as Json, "nodes");
  return Array.isArray(nodes) ? nodes : [];
}

/** Undefined if a slot holds a saved or built-in workflow, which could need any. */
export function taskTypesOf(trees: readonly WorkflowTree[]): Json[] | undefined {
  const all = new Set(trees);
  for (const { slots } of all) {
    for (const child of slots.values()) {
      if (!child) return undefined;
      all.add(child);
    }
  }
  return [...all].flatMap(({ file }) => nodesOf(file.content).flatMap((node) => getOwn(node, "task_type") ?? []));
}

class TreeReader {
  private readonly trees = new Map<string, WorkflowTree>();
  private readonly folders = new Map<string, Promise<{ name: string; text: string }[]>>();

  /** `bundled` are an export's sub-workflows, which come before any file. */
  constructor(private readonly bundled: readonly DataFile[] = []) {}

  async follow(file: DataFile, above: readonly string[]): Promise<WorkflowTree> {
    const slots = new Map<string, WorkflowTree | undefined>();
    const lineage = [...above, file.path];
    for (const [index, node] of nodesOf(file.content).entries()) {
      const id = getOwn(node, "sub_def_id");
      if (typeof id !== "string" || slots.has(id)) continue;
      try {
        const child = await this.find(id, file);
        if (child && lineage.includes(child.path)) {
          throw new Refusal("sub_workflow_too_deep", `${quote(id)} would hold itself without end.`);
        }
        slots.set(id, child && (this.trees.get(child.path) ?? (await this.follow(child, lineage))));
      } catch (error) {
        if (!(error instanceof Refusal) || error instanceof InvalidFile) throw error;
        const code = hasCode(error, "file_unreadable") ? "unknown_sub_workflow" : error.code;
        throw new InvalidFile(file.locate([{ code, message: error.message, path: ["nodes", index, "sub_def_id"] }]));
      }
    }
    const tree = { file, slots };
    this.trees.set(file.path, tree);
    return tree;
  }

  private async find(id: string, parent: DataFile): Promise<DataFile | undefined> {
    const bundled = this.bundled.find((part) => ownIdOf(part) === id);
    if (bundled) return bundled;
    const folder = isAbsolute(parent.name) ? dirname(parent.path) : relative(".", dirname(parent.path)) || ".";
    if (WORKFLOW_ENDING.test(id)) return readDataFile(isAbsolute(id) ? id : join(folder, id.replaceAll("\\", "/")));
    if (id.startsWith("sys_")) return undefined;

    if (!this.folders.has(folder)) this.folders.set(folder, textsIn(folder));
    const found: DataFile[] = [];
    for (const { name, text } of (await this.folders.get(folder)) ?? []) {
      const isNamed = parse(name).name === id;
      if (!isNamed && !text.includes(id)) continue;
      // Another file's mistakes matter only if it looks like the one that is meant.
      const file = await readDataFile(name).catch((error: unknown) => {
        if (isNamed || text.split(id).some((before) => /^["']?id["']?: *["']?$/.test(lastLineOf(before)))) throw error;
      });
      if (file && nodesOf(file.content).length > 0 && ownIdOf(file) === id) found.push(file);
    }
    if (new Set(found.map(({ path }) => path)).size <= 1) return found[0];
    const names = found.map(({ name }) => quote(name)).join(" and ");
    throw new Refusal(
      "unknown_sub_workflow",
      `${quote(id)} could be ${names}. Give the path of the one that you mean.`,
    );
  }
}

const lastLineOf = (text: string): string => text.slice(text.lastIndexOf("\n") + 1);

async function textsIn(folder: string): Promise<{ name: string; text: string }[]> {
  const texts = [];
  for (const entry of (await readdir(folder).catch(() => [])).sort()) {
    const name = join(folder, entry);
    // Opening a named pipe would wait for ever.
    if (!WORKFLOW_ENDING.test(entry) || !(await stat(name).catch(() => undefined))?.isFile()) continue;
    texts.push({ name, text: await readText(name).catch(() => "") });
  }
  return texts;
}
