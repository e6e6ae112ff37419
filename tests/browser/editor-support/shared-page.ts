import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { launchBrowser, openPage } from "../support";
import { show } from "./driver";
import { startHost } from "./host";

/** One server and one page for all the tests of a file. */
export function sharedPage(options = {}) {
  const world = {
    show: (scene) => show(world.page, scene),
    /** Stores a workflow, and opens it. */
    async open(definition, scene = {}) {
      const { id } = await world.engine.definitions.create(definition);
      const editor = await world.show({ editors: [{ definitionId: id }], ...scene });
      return Object.assign(editor, { id, stored: () => world.engine.definitions.get(id) });
    },
    press: async (...keys) => {
      for (const key of keys) await world.page.keyboard.press(key);
    },
    type: (text) => world.page.keyboard.type(text),
    calls: () => world.page.evaluate(() => window.host.calls),
  };
  beforeAll(async () => {
    Object.assign(world, await startHost(options));
    world.browser = await launchBrowser();
    world.page = await openPage(world.browser, world.url);
    world.page.setDefaultTimeout(20_000);
  });
  afterEach(() => {
    expect(world.page.faults.splice(0)).toEqual([]);
  });
  afterAll(async () => {
    await world.browser?.close();
    await world.stop?.();
  });
  return world;
}

/** An assertion that is tried until it holds, with time for a loaded machine. */
export const eventually = (read) => expect.poll(read, { timeout: 20_000 });
