import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { drive, show } from "./editor-support/driver";
import { chain } from "./editor-support/host";
import { eventually, sharedPage } from "./editor-support/shared-page";
import { accessibilityFaults, backedUp, backupNames, crash, launchProfile, openPage } from "./support";

const world = sharedPage();
const create = async () => (await world.engine.definitions.create(chain())).id;

async function newProfile() {
  const context = await world.browser.newContext();
  onTestFinished(() => context.close());
  return context;
}

/** Shows an editor in place of what the page had, as a router does that asks no question. */
async function edit(page, definitionId, scene = {}) {
  const editor = await show(page, { editors: [{ definitionId }], recoveryKey: "acme/ada", ...scene });
  const name = editor.frame.getByLabel("Workflow name");
  return Object.assign(editor, {
    page,
    name,
    offer: editor.frame.getByRole("status").filter({ hasText: "This browser has unsaved changes" }),
    async rename(text) {
      await name.fill(text);
      await backedUp(page, text);
    },
  });
}

async function inNewTab(context, definitionId, scene) {
  const page = await openPage(context, world.url);
  onTestFinished(() => expect(page.faults).toEqual([]));
  return edit(page, definitionId, scene);
}

it("offers work back after the whole browser was killed, and forgets it once it is saved", async () => {
  const id = await create();
  const folder = await mkdtemp(join(tmpdir(), "fredica-profile-"));
  onTestFinished(() => rm(folder, { recursive: true, maxRetries: 5 }));
  const killed = await launchProfile(folder);
  onTestFinished(() => killed.close());
  await (await inNewTab(killed, id)).rename("Mine");
  const session = await killed.browser().newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  const closed = killed.waitForEvent("close");
  process.kill(processInfo.find(({ type }) => type === "browser").id, "SIGKILL");
  await closed;

  const restarted = await launchProfile(folder);
  onTestFinished(() => restarted.close());
  const editor = await inNewTab(restarted, id);
  await editor.offer.waitFor();
  expect(await accessibilityFaults(editor.page)).toEqual([]);
  expect(await editor.name.inputValue()).toBe("Chain");
  await editor.button("Restore").click();
  await editor.button("Save").click();
  await eventually(() => backupNames(editor.page)).toEqual([]);
  expect(await world.engine.definitions.get(id)).toMatchObject({ name: "Mine", version: 2 });
});

it("keeps each tab's work apart, and offers it only when its tab is gone", async () => {
  const [id, profile] = [await create(), await newProfile()];
  const [first, second] = [await inNewTab(profile, id), await inNewTab(profile, id)];
  await first.rename("First");
  await second.rename("Second");
  const third = await inNewTab(profile, id);
  await eventually(() => third.page.evaluate(async () => (await navigator.locks.query()).pending.length)).toBe(2);
  expect(await third.offer.count()).toBe(0);

  await first.page.close();
  await third.button("Restore").click();
  expect(await third.name.inputValue()).toBe("First");
  await second.page.close();
  await third.button("Discard").click();
  await eventually(() => backupNames(third.page)).toEqual(["First"]);
});

it("merges with what someone else has saved meanwhile, names the clashes, and can be undone", async () => {
  const [id, profile] = [await create(), await newProfile()];
  const before = await inNewTab(profile, id);
  await before.select("greet");
  await before.field("name").fill("Grace");
  await before.rename("Mine");
  await crash(before.page);
  const { nodes, edges } = chain();
  const theirs = { name: "Theirs", nodes: nodes.slice(0, 2), edges: edges.slice(0, 1) };
  await world.engine.definitions.update({ id, expected_version: 1, ...theirs });

  const editor = await inNewTab(profile, id);
  expect(await editor.offer.innerText()).toMatch(/Version 2 was saved since.*yours is kept: name\./);
  await editor.button("Restore").click();
  await editor.button("Undo").click();
  expect(await editor.name.inputValue()).toBe("Theirs");
  await editor.button("Redo").click();
  await editor.button("Save").click();
  await editor.frame.getByText("Version 3", { exact: true }).waitFor();
  const saved = await world.engine.definitions.get(id);
  expect([saved.name, saved.nodes.length, saved.nodes[0].payload_tpl]).toEqual(["Mine", 2, { name: "Grace" }]);
});

it("offers work only under the key that it was done under, and stores none without a key", async () => {
  const ada = await inNewTab(await newProfile(), undefined);
  const { page } = ada;
  await ada.rename("Ada's");
  await ada.name.fill("Still Ada's");
  const bob = await edit(page, undefined, { recoveryKey: "globex/bob", restyle: true });
  expect(await bob.name.inputValue()).toBe("Untitled workflow");
  await (await edit(page, undefined, { recoveryKey: undefined })).name.fill("Nobody's");
  await (await edit(page, undefined, { recoveryKey: "globex/bob" })).rename("Bob's");
  expect(await backupNames(page)).toEqual(["Bob's", "Still Ada's"]);

  // Bob's is newer, so it would come first.
  const again = await edit(page, undefined);
  expect(await again.offer.innerText()).toContain("“Still Ada's”, which was never saved");
  await again.button("Discard").click();
  await eventually(() => backupNames(page)).toEqual(["Bob's"]);
  expect(await again.offer.count()).toBe(0);

  await again.rename("Ada's next");
  await page.evaluate(() => window.forgetUnsavedWork("globex/bob"));
  expect(await backupNames(page)).toEqual(["Ada's next"]);
});

it("offers the work on a deleted workflow as a new one, and not that on one which is still there", async () => {
  const [deleted, kept] = [await create(), await create()];
  const first = await inNewTab(await newProfile(), deleted);
  const { page } = first;
  await first.rename("Orphan");
  await (await edit(page, kept)).rename("Other");
  await world.engine.definitions.delete(deleted);
  await page.evaluate((definitionId) => window.show({ editors: [{ definitionId }], recoveryKey: "acme/ada" }), deleted);
  await drive(page).root.getByText("Start a new workflow to restore them").waitFor();

  const editor = await edit(page, undefined);
  expect(await editor.offer.innerText()).toContain("“Orphan”, which has been deleted");
  await editor.button("Restore").click();
  await eventually(editor.nodeIds).toEqual(["greet", "count", "send"]);
  expect(await editor.offer.count()).toBe(0);
});

it("forgets changes that were undone or given up", async () => {
  const editor = await inNewTab(await newProfile(), await create());
  await editor.rename("Undone");
  await editor.button("Undo").click();
  await eventually(() => backupNames(editor.page)).toEqual([]);
  await editor.rename("Given up");
  await editor.button("Back").click();
  await editor.answer("Discard");
  await eventually(() => backupNames(editor.page)).toEqual([]);
});

it("says when storage is full, and then keeps the backup that it restored from", async () => {
  const [id, profile] = [await create(), await newProfile()];
  const before = await inNewTab(profile, id);
  const { page } = before;
  await before.rename("Mine");
  const editor = await edit(page, id);
  await page.evaluate(() => {
    window.put = IDBObjectStore.prototype.put;
    // A write past the quota aborts its transaction.
    IDBObjectStore.prototype.put = function () {
      queueMicrotask(() => this.transaction.abort());
    };
  });
  await editor.button("Restore").click();
  const warning = editor.frame.getByText("storage is full or blocked");
  await warning.waitFor();
  expect(await backupNames(page)).toEqual(["Mine"]);

  await page.evaluate(() => {
    IDBObjectStore.prototype.put = window.put;
  });
  await editor.rename("Mine again");
  await warning.waitFor({ state: "detached" });
  await eventually(() => backupNames(page)).toEqual(["Mine again"]);
});

it("works on a page with no Web Locks, as one that is not served over HTTPS", async () => {
  const [id, profile] = [await create(), await newProfile()];
  await profile.addInitScript(() => delete Navigator.prototype.locks);
  const before = await inNewTab(profile, id);
  await before.rename("Mine");
  const editor = await edit(before.page, id);
  await editor.button("Restore").click();
  expect(await editor.name.inputValue()).toBe("Mine");
});
