import { expect } from "vitest";

/** The names of the unsaved documents that the browser holds, as its storage has them. */
export function backupNames(page) {
  return page.evaluate(async () => {
    const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    // Opening it would make it, empty.
    if (!(await indexedDB.databases()).some(({ name }) => name === "fredica-unsaved")) return [];
    const database = await result(indexedDB.open("fredica-unsaved"));
    const backups = await result(database.transaction("backups").objectStore("backups").getAll());
    return backups.map(({ content }) => content.name).sort();
  });
}

export const backedUp = (page, name) => expect.poll(() => backupNames(page), { timeout: 20_000 }).toContain(name);

/** Ends the tab's process, so that no handler of the page runs. */
export async function crash(page) {
  const session = await page.context().newCDPSession(page);
  const crashed = page.waitForEvent("crash");
  session.send("Page.crash").catch(() => {});
  await crashed;
}
