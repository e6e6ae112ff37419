import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { echo, user } from "./command";

it("backs the database up, and restores it with the same command", async () => {
  const { cwd, data, write, run, fredica, json } = user();
  await run([write("a.json", echo("one"))]);
  const before = await json(["runs", "list"]);
  const made = await fredica(["backup", "copies/monday.db"]);
  expect(made).toMatchObject({ code: 0, stderr: expect.stringContaining(join(data, "encryption.key")) });
  await run(["a.json"]);

  const restore = () => json(["backup", join(data, "fredica.db"), "--database", "copies/monday.db"]);
  expect((await restore()).error.message).toContain("replaces nothing");
  for (const name of readdirSync(data)) if (name.startsWith("fredica.db")) rmSync(join(data, name));
  expect(await restore()).toEqual({ path: join(data, "fredica.db"), bytes: expect.any(Number) });
  expect(await json(["runs", "list"])).toEqual(before);
  expect(readdirSync(join(cwd, "copies"))).toEqual(["monday.db"]);
});

it.each([
  [[], "no database at"],
  [["--database", "postgres://me:hunter2@127.0.0.1/app"], "pg_dump"],
])("refuses to back up with the options %j", async (options, words) => {
  const { cwd, fredica } = user();
  const { code, stderr } = await fredica(["backup", "copy.db", ...options]);
  expect([code, stderr, readdirSync(cwd)]).toEqual([2, expect.stringContaining(words), []]);
});
