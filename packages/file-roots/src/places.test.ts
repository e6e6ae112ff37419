import * as fs from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { afterEach, beforeEach, expect, it } from "vitest";
import { FileRoots } from "./file-roots";

let top = "";
beforeEach(async () => {
  top = await fs.realpath(await fs.mkdtemp(join(tmpdir(), "fredica-tenants-")));
  await fs.mkdir(join(top, "data/tenants/a"), { recursive: true });
  await fs.writeFile(join(top, "one.mkv"), "");
});
afterEach(() => fs.rm(top, { recursive: true }));

/** Where a tenant's path leads, or the error's code. A path that starts with "/" starts at the test's folder. */
function placeOf(list, tenantId, path) {
  const roots = list.map((root) => (root.shared ? { shared: join(top, root.shared) } : join(top, root)));
  return new FileRoots(roots)
    .forTenant(tenantId)
    .locate(path.startsWith("/") ? top + path : path)
    .then(
      (place) => relative(top, place),
      (error) => error.code,
    );
}

it.each([
  [["data"], "x.srt", "data/tenants/a/x.srt"],
  [["data"], "/data/output/x.srt", "data/tenants/a/output/x.srt"],
  [["data"], "/data/tenants/a/x.srt", "data/tenants/a/x.srt"],
  [["data"], "/data", "data/tenants/a"],
  [["data"], "tenants/b/x.srt", "data/tenants/a/tenants/b/x.srt"],
  [["data"], "../b/x.srt", "path_outside_roots"],
  [["data"], "/data/tenants/ab/x.srt", "path_outside_roots"],
  [["data"], "/data/Tenants/b/x.srt", "path_outside_roots"],
  [["data"], "/data/tenants", "path_outside_roots"],
  [["data"], "/one.mkv", "path_outside_roots"],
  [["data", "one.mkv"], "/one.mkv", "path_outside_roots"],
  [["data", { shared: "one.mkv" }], "/one.mkv", "one.mkv"],
  [["data", { shared: "data/fonts" }], "/data/fonts/f.ttf", "data/fonts/f.ttf"],
  [["data", "data/out"], "/data/out/x", "data/out/tenants/a/x"],
  [[{ shared: "data" }], "x.srt", "data/x.srt"],
  [[{ shared: "." }, "data"], "data/tenants/b/x", "path_outside_roots"],
])("with the roots %j, a tenant's %s leads to %s", async (list, path, expected) => {
  expect(await placeOf(list, "a", path)).toBe(expected);
});

it("leaves the host its roots whole", async () => {
  expect(await placeOf(["data"], null, "x.srt")).toBe("data/x.srt");
  expect(await placeOf(["data"], null, "tenants/b/x.srt")).toBe("data/tenants/b/x.srt");
});

it("lets no link lead a tenant to another's folder", async () => {
  await fs.symlink("../b", join(top, "data/tenants/a/link"));
  for (const path of ["link/x", "/data/link/x"]) expect(await placeOf(["data"], "a", path)).toBe("path_outside_roots");
});

it("gives ids that a disk would confuse a folder each", async () => {
  const ids = ["a", "A", "..", ".", "a/b", "a_b", "é", "e\u0301", "x".repeat(255), "x".repeat(256), "\ud800", "\ud801"];
  const places = await Promise.all(ids.map((id) => placeOf(["data"], id, ".")));
  for (const place of places) expect(place).toMatch(/^data\/tenants\/[\w~-]+$/);
  expect(new Set(places.map((place) => place.toLowerCase())).size).toBe(ids.length);
});

it("refuses a root of an unknown kind, and a missing tenant", () => {
  for (const root of [{ share: "x" }, { shared: "x", except: "y" }])
    expect(() => new FileRoots([root])).toThrow("roots");
  expect(() => new FileRoots(["."]).forTenant(undefined)).toThrow("tenant");
});
