import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import * as fs from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import { FileRoots } from "./file-roots";

let top = "";
let root = "";
let roots = new FileRoots(["."]);
beforeEach(async () => {
  top = await fs.realpath(await fs.mkdtemp(join(tmpdir(), "fredica-roots-")));
  root = join(top, "data");
  await fs.mkdir(root);
  await fs.writeFile(join(top, "private.txt"), "private");
  await fs.writeFile(join(root, "mine.txt"), "mine");
  roots = new FileRoots([root]);
});
afterEach(() => fs.rm(top, { recursive: true }));

const save = (path, text, options = {}, through = roots) =>
  through.write(path, options, (draft) => fs.writeFile(draft, text));
const read = (path) => fs.readFile(join(root, path), "utf8");
const fails = (promise, code) => expect(promise).rejects.toMatchObject({ code });

describe("confinement", () => {
  it("starts relative paths at the first root", async () => {
    expect(await new FileRoots([root, top]).readable("mine.txt")).toBe(join(root, "mine.txt"));
    expect(await save("..new/a.txt", "a")).toBe(join(root, "..new/a.txt"));
  });

  it.each(["../private.txt", "../missing", "../data-2/a", "../private.txt/a", "link", "up/private.txt", "dangling"])(
    "refuses %s",
    async (path) => {
      await fs.symlink(join(top, "private.txt"), join(root, "link"));
      await fs.symlink(top, join(root, "up"));
      await fs.symlink("../not-yet", join(root, "dangling"));
      await fails(roots.readable(path), "path_outside_roots");
      await fails(save(path, "x", { overwrite: true }), "path_outside_roots");
    },
  );

  it("takes a single file, a link or a folder that is not there yet as a root", async () => {
    await fs.symlink(root, join(top, "alias"));
    const several = new FileRoots([join(top, "private.txt"), join(top, "alias"), join(top, "later")]);
    expect(await several.readable("private.txt")).toBe(join(top, "private.txt"));
    expect(await several.readable("data/mine.txt")).toBe(join(root, "mine.txt"));
    expect(await save("later/a.txt", "a", {}, several)).toBe(join(top, "later/a.txt"));
    await fails(save("private.txt.srt", "a", {}, several), "path_outside_roots");
  });

  it.each([
    ["missing", "file_not_found"],
    [".", "not_a_file"],
    ["", "path_invalid"],
    ["a\0b", "path_invalid"],
    ["mine.txt/a", "path_invalid"],
    ["loop", "path_invalid"],
    ["x".repeat(300), "path_invalid"],
  ])("names what is wrong with %j", async (path, code) => {
    await fs.symlink("loop", join(root, "loop"));
    await fails(roots.readable(path), code);
  });

  it.each([[[]], [undefined], ["data"], [[""]], [[".", null]], [[".", { exept: "a" }]], [[{ except: "a" }]]])(
    "refuses %j as roots",
    (value) => {
      expect(() => new FileRoots(value)).toThrow(/`roots` must list/);
    },
  );
});

describe("an exception", () => {
  beforeEach(async () => {
    await fs.mkdir(join(root, "state"));
    await fs.writeFile(join(root, "state/app.db"), "rows");
    await fs.symlink("state", join(root, "alias"));
    await fs.symlink("state/app.db", join(root, "soft"));
    await fs.symlink("state/app.db-wal", join(root, "dangling"));
    await fs.link(join(root, "state/app.db"), join(root, "hard"));
    // The host names it through a link, and also lists it as a root.
    const exceptions = ["alias/app.db", "keys"].map((name) => ({ except: join(root, name) }));
    roots = new FileRoots([...exceptions, root, join(root, "state/app.db")]);
  });

  it.each([
    ...["state/app.db", "alias/app.db", "out/../state/app.db", "soft", "hard", "dangling"],
    ...["state/app.db-shm", "state/APP.DB-journal", "state/app.db-journal/a", "keys", "keys/new/a"],
  ])("keeps %s from every method", async (path) => {
    await fails(roots.readable(path), "path_private");
    await fails(save(path, "x", { overwrite: true }), "path_private");
    await fails(roots.withScratch(path, vi.fn()), "path_private");
    await fails(roots.makeFolder(path, "a"), "path_private");
    await fails(roots.remove(path), "path_private");
    expect([await fs.readdir(join(root, "state")), await read("state/app.db")]).toEqual([["app.db"], "rows"]);
  });

  it.each(["state/output/a.txt", "state/app.db.srt", "keys-2/a.txt"])("leaves %s usable", async (path) => {
    expect(await roots.readable(await save(path, "a"))).toBe(join(root, path));
  });

  it("counts as a taken name for a new folder", async () => {
    expect(await roots.makeFolder("state", "app.db-journal")).toBeUndefined();
    expect(await fs.readdir(join(root, "state"))).toEqual(["app.db"]);
  });
});

it("keeps a database that is in use from tasks, though the host has not listed it", async () => {
  for (const name of ["app.db", "app.db-wal"]) await fs.writeFile(join(root, name), "rows");
  await fs.symlink("app.db", join(root, "soft"));
  for (const path of ["app.db", "app.db-wal", "app.db-shm", "app.db-journal", "app.db-writer", "soft"]) {
    await fails(roots.readable(path), "path_private");
    await fails(save(path, "x", { overwrite: true }), "path_private");
  }
  expect(await save("app.db.srt", "x")).toBe(join(root, "app.db.srt"));
});

it("gives a new folder to one caller, and takes only a plain name", async () => {
  const made = await Promise.all([1, 2, 3].map(() => roots.makeFolder("runs", "a")));
  expect(made.filter(Boolean)).toEqual([join(root, "runs/a")]);
  for (const name of ["..", "../a", "", ".fredica-written"]) await fails(roots.makeFolder(".", name), "path_invalid");
  await fails(roots.makeFolder("mine.txt", "a"), "path_invalid");
});

describe("writing", () => {
  it("flushes the file, and then the folder that it was renamed into", async () => {
    const handle = await fs.open(root);
    await handle.close();
    const flushed = [];
    const sync = vi.spyOn(Object.getPrototypeOf(handle), "sync").mockImplementation(async function () {
      flushed.push({ isFolder: (await this.stat()).isDirectory(), isInPlace: existsSync(join(root, "a.txt")) });
    });
    await save("a.txt", "a").finally(() => sync.mockRestore());
    expect(flushed).toEqual([
      { isFolder: false, isInPlace: false },
      { isFolder: true, isInPlace: true },
    ]);
  });

  it("lets no task read another's draft", () =>
    roots.write("a.txt", {}, async (draft) => {
      await fs.writeFile(draft, "half");
      await fails(roots.readable(draft), "path_invalid");
    }));

  it("replaces its own file in a later run, and keeps one receipt", async () => {
    await save("a.txt", "one");
    await save("a.txt", "second", {}, new FileRoots([root]));
    expect(await read("a.txt")).toBe("second");
    expect(await fs.readdir(join(root, ".fredica-written"))).toHaveLength(1);
  });

  it("replaces someone else's file, or an edited one, only with overwrite", async () => {
    await fs.appendFile(await save("a.txt", "one"), " corrected");
    await fails(save("a.txt", "x"), "output_exists");
    await fails(save("mine.txt", "x"), "output_exists");
    await save("mine.txt", "new", { overwrite: true });
    expect([await read("a.txt"), await read("mine.txt")]).toEqual(["one corrected", "new"]);
  });

  it("keeps a file that appears while the task works", async () => {
    const racing = roots.write("a.txt", {}, async (draft) => {
      await fs.writeFile(draft, "ours");
      await fs.writeFile(join(root, "a.txt"), "theirs");
    });
    await fails(racing, "output_exists");
    expect(await read("a.txt")).toBe("theirs");
  });

  it.each(["mine.txt", "soft", "hard"])("never replaces the input, named %s", async (path) => {
    const input = join(root, "mine.txt");
    await fs.symlink(input, join(root, "soft"));
    await fs.link(input, join(root, "hard"));
    await fails(save(path, "x", { overwrite: true, inputs: [input] }), "output_is_input");
  });

  it("lets no task forge a receipt", () => fails(save(".fredica-written/abc", ""), "path_invalid"));

  it("lets tasks write one path at once", async () => {
    const texts = Array.from({ length: 30 }, (_, index) => "x".repeat(index));
    await Promise.all(texts.map((text) => save("a.txt", text)));
    expect(texts).toContain(await read("a.txt"));
    await save("a.txt", "again");
  });

  it("leaves nothing after a failure or an abort", async () => {
    const full = roots.write("a.txt", {}, async (draft) => {
      await fs.writeFile(draft, "half");
      throw Object.assign(new Error("write failed"), { code: "ENOSPC" });
    });
    await fails(full, "disk_full");
    await expect(save("a.txt", "x", { signal: AbortSignal.abort(new Error("stop")) })).rejects.toThrow("stop");
    expect(await fs.readdir(root)).toEqual(["mine.txt"]);
  });

  it("sweeps the temporary folders of dead processes only", async () => {
    let live = "";
    await roots.write("a.txt", {}, (draft) => {
      live = basename(dirname(draft));
      return fs.writeFile(draft, "");
    });
    const dead = live.replace(`-${process.pid}-`, `-${spawnSync("true").pid}-`);
    for (const name of [live, dead]) await fs.mkdir(join(root, "out", name), { recursive: true });
    await save("out/a.txt", "a");
    expect((await fs.readdir(join(root, "out"))).sort()).toEqual([live, ".fredica-written", "a.txt"]);
  });
});

it("removes another container's temporary folder once it is a week old", async () => {
  const [old, recent] = [".fredica-partial-00000000-1-old", ".fredica-partial-00000000-1-recent"];
  for (const name of [old, recent]) await fs.mkdir(join(root, name));
  const longAgo = new Date(Date.now() - 8 * 24 * 3_600_000);
  await fs.utimes(join(root, old), longAgo, longAgo);
  await save("a.txt", "a");
  expect((await fs.readdir(root)).filter((name) => name.includes("partial"))).toEqual([recent]);
});

it("deletes only what a task wrote", async () => {
  await save("a.txt", "a");
  expect([await roots.remove("a.txt"), await roots.remove("a.txt"), await roots.remove("mine.txt")]).toEqual([
    true,
    false,
    false,
  ]);
  expect((await fs.readdir(root, { recursive: true })).sort()).toEqual([".fredica-written", "mine.txt"]);
  await fails(roots.remove("../private.txt"), "path_outside_roots");
});

// The superuser may write anywhere.
it.skipIf(process.getuid?.() === 0)("refuses a read-only folder before any work is paid for", async () => {
  await fs.mkdir(join(root, "locked"), { mode: 0o555 });
  await fails(roots.writable("locked/images/a.png"), "permission_denied");
});
