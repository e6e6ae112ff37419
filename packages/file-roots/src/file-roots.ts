import { type BigIntStats, constants } from "node:fs";
import { access, mkdir, open, rename, rm, writeFile } from "node:fs/promises";
import { dirname, extname, join, resolve, sep } from "node:path";
import { FredicaError } from "@fredica/core";
import { checkReplaceable, checkWritableFolder, isReserved, look, requireFile, type WriteOptions } from "./file-checks";
import { explainFileError, quote, refusal } from "./file-errors";
import { isWithin, realPath } from "./real-path";
import { receiptPath } from "./receipts";
import { makeScratchFolder, removeScratchFolder } from "./scratch-folders";

/**
 * The folders and single files that tasks may use. A relative path starts at the first root.
 * Methods give absolute paths with no symbolic link in them, and fail with a `TaskError`.
 */
export class FileRoots {
  readonly #roots: readonly [string, ...string[]];

  constructor(roots: readonly string[]) {
    const valid = Array.isArray(roots) && roots.every((root) => typeof root === "string" && root !== "");
    const [first, ...others] = valid ? roots.map((root) => resolve(root)) : [];
    if (first === undefined) {
      throw new FredicaError(
        "invalid_options",
        '`roots` must list the folders that tasks may use, such as ["./data"].',
      );
    }
    this.#roots = [first, ...others];
  }

  /** Where `path` leads, if that is inside a root. Nothing need be there. */
  locate(path: string): Promise<string> {
    return explaining(path, async () => {
      if (path === "" || path.includes("\0")) throw refusal("path_invalid", `${quote(path)} is not a path.`);
      const roots = await Promise.all(this.#roots.map((root) => realPath(root)));
      const [first] = this.#roots;
      const base = (await look(first))?.isFile() ? dirname(first) : first;
      const place = await realPath(resolve(base, path));
      if (roots.some((root) => isWithin(root, place))) return place;
      throw refusal(
        "path_outside_roots",
        `${quote(path)} is outside the folders that the host allows (its \`roots\`).`,
      );
    });
  }

  /** Checks that `path` is a file that may be read. */
  readable(path: string): Promise<string> {
    return explaining(path, async () => {
      const file = await this.locate(path);
      const found = await look(file);
      if (!found) throw refusal("file_not_found", `There is no file at ${quote(file)}.`);
      requireFile(file, found);
      await access(file, constants.R_OK);
      return file;
    });
  }

  /** Checks that `path` may be written, and writes nothing. Call it before work that is slow or paid for. */
  writable(path: string, options: WriteOptions = {}): Promise<string> {
    return explaining(path, async () => {
      const file = await this.locate(path);
      if (/[\\/]$/.test(path)) throw refusal("not_a_file", `${quote(path)} names a folder, not a file.`);
      if (file.split(sep).some(isReserved)) throw refusal("path_invalid", `${quote(path)} uses a reserved name.`);
      await checkReplaceable(file, options);
      await checkWritableFolder(dirname(file));
      return file;
    });
  }

  /**
   * Has `produce` write a temporary file, then renames it to `path`, which so holds a whole file or stays as it was.
   * The temporary file has a plain name with the same extension, in a folder of its own.
   */
  write(path: string, options: WriteOptions, produce: (draft: string) => Promise<unknown>): Promise<string> {
    return this.withScratchFor(path, options, async (scratch) => {
      const draft = join(scratch, `draft${extname(path).match(/^\.\w{1,16}$/)?.[0] ?? ""}`);
      await produce(draft);
      return this.publish(draft, path, options);
    });
  }

  /** Checks that `path` may be written, and lends `work` a temporary folder beside it. */
  async withScratchFor<Result>(
    path: string,
    options: WriteOptions,
    work: (scratch: string) => Promise<Result>,
  ): Promise<Result> {
    const file = await this.writable(path, options);
    return inScratchFolder(dirname(file), file, work);
  }

  /** Lends `work` a temporary folder inside `folder`, for output whose names are not known beforehand. */
  async withScratch<Result>(folder: string, work: (scratch: string) => Promise<Result>): Promise<Result> {
    const parent = await this.locate(folder);
    if ((await explaining(folder, () => look(parent)))?.isDirectory() === false) {
      throw refusal("path_invalid", `${quote(parent)} is a file, not a folder.`);
    }
    return inScratchFolder(parent, parent, work);
  }

  /** Renames a finished file from a temporary folder to `path`, under the same rules as `write`. */
  publish(draft: string, path: string, options: WriteOptions = {}): Promise<string> {
    return explaining(path, async () => {
      const written = await flush(draft);
      const file = await this.writable(path, options);
      const replaced = await look(file);
      options.signal?.throwIfAborted();
      // The receipt comes first, so that no crash can leave a file of ours that looks like someone else's.
      const receipt = receiptPath(file, written);
      await mkdir(dirname(receipt), { recursive: true });
      await writeFile(receipt, "");
      await rename(draft, file);
      const outdated = replaced && receiptPath(file, replaced);
      if (outdated && outdated !== receipt) await rm(outdated, { force: true });
      return file;
    });
  }

  /** Deletes a file that a task wrote and nobody has edited since. Gives false, and leaves it, if it is any other. */
  remove(path: string): Promise<boolean> {
    return explaining(path, async () => {
      const file = await this.locate(path);
      const found = await look(file);
      const receipt = found && receiptPath(file, found);
      if (!receipt || !(await look(receipt))) return false;
      await rm(file, { force: true });
      await rm(receipt, { force: true });
      return true;
    });
  }
}

async function explaining<Result>(path: string, work: () => Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    throw explainFileError(error, path);
  }
}

function inScratchFolder<Result>(parent: string, goal: string, work: (scratch: string) => Promise<Result>) {
  return explaining(goal, async () => {
    const scratch = await makeScratchFolder(parent);
    try {
      return await work(scratch);
    } finally {
      await removeScratchFolder(scratch);
    }
  });
}

/** Without this, a power cut could leave a completed task with an empty file. */
async function flush(file: string): Promise<BigIntStats> {
  const handle = await open(file, "r+");
  try {
    await handle.sync();
    return await handle.stat({ bigint: true });
  } finally {
    await handle.close();
  }
}
