import { readFile, realpath, writeFile } from "node:fs/promises";
import { relative } from "node:path";
import { defineExecutor } from "@fredica/core";
import { FileRoots } from "@fredica/file-roots";
import { expect, test } from "vitest";
import { flow, task } from "./support/flows";
import { boot, scratchFolder } from "./support/harness";

test("a plugin that names no tenant still keeps each one's files apart", async () => {
  const top = await realpath(scratchFolder());
  const roots = new FileRoots([top]);
  const note = defineExecutor({
    type: "NOTE",
    async run({ text }) {
      const path = await roots.write("note.txt", {}, (draft) => writeFile(draft, text));
      return { path, hosts: await roots.forTenant(null).locate("note.txt") };
    },
  });
  const { engine } = await boot({ executors: [note], concurrency: 2 });
  const ids = ["ada", null, "bob", "eve", null];
  const ended = await Promise.all(
    ids.map(async (id) => {
      const { definitions, runs } = id ? engine.forTenant(id) : engine;
      const { id: workflow_def_id } = await definitions.create(flow([task("a", "NOTE", { text: `of ${id}` })]));
      return (await runs.wait((await runs.start({ workflow_def_id })).id)).context.a;
    }),
  );
  for (const [at, { path, hosts }] of ended.entries()) {
    expect(relative(top, path)).toBe(ids[at] ? `tenants/${ids[at]}/note.txt` : "note.txt");
    expect(await readFile(path, "utf8")).toBe(`of ${ids[at]}`);
    expect(relative(top, hosts)).toBe("note.txt");
  }
  expect(await roots.locate(".")).toBe(top);
});
