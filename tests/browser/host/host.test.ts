import { fileURLToPath } from "node:url";
import { defineExecutor, WorkflowEngine } from "@fredica/core";
import { createHandler } from "@fredica/http";
import { MemoryStore } from "@fredica/store-memory";
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { accessibilityFaults, launchBrowser, openPage, servePage } from "../support";

const engine = new WorkflowEngine({
  store: new MemoryStore(),
  executors: [defineExecutor({ type: "ECHO", effects: "none", run: (payload) => payload })],
  materials: async (id) => ({ name: id }),
});
let app;
let browser;
let page;

// The studio's tests cover React 19.
beforeAll(async () => {
  await engine.start();
  await engine.definitions.create({
    id: "paint",
    name: "Paint",
    input_schema: { type: "object", properties: { shade: { type: "string", format: "color" } } },
    nodes: [
      { id: "sure", type: "WAIT", signal_schema: { type: "boolean" } },
      { id: "mix", type: "TASK", task_type: "ECHO", payload_tpl: { shade: "%inputs.shade%", wall: "%material.name%" } },
      { id: "dry", type: "TASK", task_type: "ECHO" },
    ],
    edges: [
      { source_node_id: "sure", target_node_id: "mix" },
      { source_node_id: "mix", target_node_id: "dry" },
    ],
  });
  app = await servePage({
    entry: fileURLToPath(new URL("page.tsx", import.meta.url)),
    api: createHandler({ engine, authorize: () => true }),
    alias: { react: "react-18", "react-dom": "react-dom-18" },
  });
  browser = await launchBrowser();
  page = await openPage(browser, app.url);
}, 120_000);

afterEach(() => expect(page.faults.splice(0)).toEqual([]));

afterAll(async () => {
  await browser?.close();
  app?.stop();
  await engine.stop();
});

const button = (name, within = page) => within.getByRole("button", { name, exact: true });

test("on React 18, with the host's colour and renderers, a material is run up to a step and then to the end", async () => {
  expect(await page.locator("#react").textContent()).toMatch(/^18\./);
  await page.getByLabel("shade", { exact: true }).fill("#336699");
  await page.getByLabel("Stop").selectOption("After “mix”");
  expect(await button("Start run").evaluate((start) => getComputedStyle(start).backgroundColor)).toBe("rgb(0, 90, 60)");
  await button("Start run").click();

  const viewer = page.locator(".fr-run-viewer").first();
  await viewer.getByText("Our mix").waitFor();
  const readOnly = page.locator("#read-only");
  await button("Answer", readOnly).click();
  await readOnly.getByRole("tab", { name: "Answer" }).waitFor();
  expect(
    await readOnly.getByRole("button", { name: /^(Approve|Cancel run|New workflow|Import|Run Paint)$/ }).count(),
  ).toBe(0);

  await button("Answer", viewer).click();
  await button("Approve").click();
  await button("Resume").click();
  await viewer.getByText("Earlier run").waitFor();
  const [resumed, first] = (await engine.runs.list()).items;
  expect((await engine.runs.get(first.id)).context).toEqual({ sure: true, mix: { shade: "#336699", wall: "wall-7" } });
  expect((await engine.runs.wait(resumed.id)).context).toHaveProperty("dry");
  expect(await accessibilityFaults(page)).toEqual([]);
});

test("a form changes only what is edited, and shows a value that does not fit its field", async () => {
  const form = page.locator("#form");
  const field = (name) => form.getByLabel(name, { exact: true });
  expect(await field("count").inputValue()).toBe('"%inputs.count%"');
  await field("note").fill("gone");
  await field("note").fill("");
  for (const [place, tag] of ["a", "b"].entries()) {
    await button("Add to tags").click();
    await field(`tags ${place + 1}`).fill(tag);
  }
  await button("Move up").last().click();
  await button("Add to headers").click();
  await field("Name").fill("x.y");
  await field("Name").blur();
  await form.getByRole("group", { name: "headers" }).locator("textarea").fill("1");
  await field("name").first().pressSequentially("Ada");
  expect(JSON.parse(await form.locator("output").textContent())).toEqual({
    unknown: [1],
    count: "%inputs.count%",
    tags: ["b", "a"],
    headers: { "x.y": "1" },
    owner: { name: "Ada" },
  });
  expect(await accessibilityFaults(page)).toEqual([]);
  await button("Remove x.y").click();
  expect(JSON.parse(await form.locator("output").textContent())).not.toHaveProperty("headers");
});
