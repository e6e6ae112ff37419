import { constants } from "node:fs";
import { access, mkdir, rename, rm, writeFile } from "node:fs/promises";
import { basename, dirname, extname, join, sep } from "node:path";
import { FredicaError } from "@fredica/core";
import { permanentFailure, tenantScope } from "@fredica/core/internal";
import { checkReplaceable, checkWritableFolder, isReserved, look, requireFile, type WriteOptions } from "./file-checks";
import { explainFileError, quote, systemCode } from "./file-errors";
import { flushFile, flushFolder } from "./flush";
import { hostPlace, tenantPlace } from "./places";
import { isPrivate } from "./private-files";
import { receiptPath } from "./receipts";
import { type Root, type RootList, readRootList } from "./root-list";
import { makeScratchFolder, removeScratchFolder } from "./scratch-folders";

const runningTenant = tenantScope();

/**
 * The folders and single files that tasks may use. A relative path starts at the first root. Inside a tenant's task,
 * that tenant's own folder in a root stands for the root.
 * Methods give absolute paths with no symbolic link in them, and fail with a `TaskError`.
 */
export class FileRoots {
  #list: RootList;
  #tenantId: string | null | undefined = undefined;

  constructor(roots: readonly Root[]) {
    this.#list = readRootList(roots);
  }

  /** The roots as one tenant may use them, whoever's task is running. Null is the host, which may use them whole. */
  forTenant(tenantId: string | null): FileRoots {
    if (tenantId !== null && typeof tenantId !== "string") {
      throw new FredicaError("invalid_request", "forTenant needs a tenant's id, or null for the host.");
    }
    const confined = new FileRoots(["."]);
    confined.#list = this.#list;
    confined.#tenantId = tenantId;
    return confined;
  }

  /** Where `path` leads, if tasks may use that place. Nothing need be there. */
  locate(path: string): Promise<string> {
    return explaining(path, async () => {
      if (path === "" || path.includes("\0")) throw permanentFailure("path_invalid", `${quote(path)} is not a path.`);
      const tenantId = this.#tenantId === undefined ? (runningTenant.getStore() ?? null) : this.#tenantId;
      const place = await (tenantId === null ? hostPlace(this.#list, path) : tenantPlace(this.#list, tenantId, path));
      if (place === undefined) {
        const whose = tenantId === null ? "" : " this tenant";
        const message = `${quote(path)} is outside the folders that the host allows${whose} (its \`roots\`).`;
        throw permanentFailure("path_outside_roots", message);
      }
      if (await isPrivate(place, this.#list.exceptions)) {
        throw permanentFailure("path_private", `${quote(path)} is private to the host, so no task may use it.`);
      }
      if (place.split(sep).some(isReserved))
        throw permanentFailure("path_invalid", `${quote(path)} uses a reserved name.`);
      return place;
    });
  }

  /** Checks that `path` is a file that may be read. */
  readable(path: string): Promise<string> {
    return explaining(path, async () => {
      const file = await this.locate(path);
      const found = await look(file);
      if (!found) throw permanentFailure("file_not_found", `There is no file at ${quote(file)}.`);
      requireFile(file, found);
      await access(file, constants.R_OK);
      return file;
    });
  }

  /** Checks that `path` may be written, and writes nothing. Call it before work that is slow or paid for. */
  writable(path: string, options: WriteOptions = {}): Promise<string> {
    return explaining(path, async () => {
      const file = await this.locate(path);
      if (/[\\/]$/.test(path)) throw permanentFailure("not_a_file", `${quote(path)} names a folder, not a file.`);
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
    const parent = await this.#locateFolder(folder);
    return inScratchFolder(parent, parent, work);
  }

  /** Makes a new folder inside `folder`, or gives undefined if the name is taken. Of two callers, only one gets it. */
  async makeFolder(folder: string, name: string): Promise<string | undefined> {
    const parent = await this.#locateFolder(folder);
    const place = join(parent, name);
    if (basename(place) !== name || isReserved(name)) {
      throw permanentFailure("path_invalid", `${quote(name)} cannot be the name of a folder.`);
    }
    if (await isPrivate(place, this.#list.exceptions)) return undefined;
    return explaining(place, async () => {
      await mkdir(parent, { recursive: true });
      try {
        await mkdir(place);
        return place;
      } catch (error) {
        if (systemCode(error) !== "EEXIST") throw error;
      }
    });
  }

  /** Renames a finished file from a temporary folder to `path`, under the same rules as `write`. */
  publish(draft: string, path: string, options: WriteOptions = {}): Promise<string> {
    return explaining(path, async () => {
      const written = await flushFile(draft);
      const file = await this.writable(path, options);
      const replaced = await look(file);
      options.signal?.throwIfAborted();
      // The receipt comes first, so that no crash can leave a file of ours that looks like someone else's.
      const receipt = receiptPath(file, written);
      await mkdir(dirname(receipt), { recursive: true });
      await writeFile(receipt, "");
      await rename(draft, file);
      await flushFolder(dirname(file));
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

  async #locateFolder(path: string): Promise<string> {
    const folder = await this.locate(path);
    if ((await explaining(path, () => look(folder)))?.isDirectory() !== false) return folder;
    throw permanentFailure("path_invalid", `${quote(folder)} is a file, not a folder.`);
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
