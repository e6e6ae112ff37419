import { describe, expect, test } from "vitest";
import { accessibilityFaults, backedUp, crash, openPage } from "../support";
import { networkHost } from "./host";

const tenant = networkHost();
const EXAMPLE = { edit: "writer-and-critic" };
const ASK = { id: "ask", name: "Ask", nodes: [{ id: "ok", type: "WAIT", signal_schema: { type: "boolean" } }] };

async function drag(page, from, to, by = { x: 0, y: 0 }) {
  await from.hover();
  const { x, y, width, height } = await to.boundingBox();
  await page.mouse.down();
  await page.mouse.move(x + width / 2 + by.x, y + height / 2 + by.y, { steps: 5 });
  await page.mouse.up();
}
const choose = (page, workflow) => page.getByLabel("Workflow", { exact: true }).selectOption({ label: workflow });

test("a loop is drawn from nothing, checked as it grows, run and watched", async () => {
  const { open, networks } = await tenant();
  const page = await open();
  await page.sees("Writer and critic");
  expect(await accessibilityFaults(page)).toEqual([]);
  await page.button("New network").click();
  await page.getByLabel("Network name").fill("Mine");
  await page.button("“entry-1” needs a workflow.").click();
  await choose(page, "Take the brief");
  await page.card("point-1").click();
  await page.getByLabel("ID", { exact: true }).fill("writer");
  await choose(page, "Review the draft");
  await page.sees('needs the input "draft"');
  expect(await accessibilityFaults(page)).toEqual([]);
  await choose(page, "Write a draft");

  // One link by the keyboard's way, and two by dragging.
  await page.button("Add point").click();
  await choose(page, "Review the draft");
  await page.button("Add link").click();
  await page.getByRole("menuitem", { name: "To writer" }).click();
  await choose(page, "Return it if rejected");
  await drag(page, page.card("writer").locator(".source"), page.card("point-2"));
  await choose(page, "Submit the draft");
  await drag(page, page.card("point-2").locator(".source"), page.card("entry-1"));
  await page.getByRole("heading", { name: "Reply" }).waitFor();
  await choose(page, "Report the verdict");
  await page.button("Close").click();
  await page.sees("ready to run");

  await page.button("Run").click();
  await page.getByLabel("Topic").fill("tides");
  expect(await accessibilityFaults(page)).toEqual([]);
  await page.button("Start run").click();
  await page.getByRole("status").getByText("Completed").waitFor();
  await page.card("writer").click();
  await expect.poll(() => page.locator(".fr-network-rows > li").count()).toBe(3);
  await page.getByRole("tab", { name: "Replies" }).click();
  await page.sees("Draft 3 on tides");
  expect(await accessibilityFaults(page)).toEqual([]);
  const { items } = await networks.runs.list();
  expect((await networks.get(items[0].network_id)).entries[0].target_id).toBe("writer");
});

test("moves, deletions and their undoing are saved, and Backspace in a field deletes nothing", async () => {
  const { open, networks } = await tenant();
  const page = await open(EXAMPLE);
  await page.sees("Saved · version 1");
  await drag(page, page.card("critic"), page.card("critic"), { x: 0, y: 150 });
  await page.getByLabel("Label").press("Backspace");
  await page.card("critic").click();
  await page.keyboard.press("Delete");
  await expect.poll(() => page.locator(".fr-network-pill").count()).toBe(0);
  await page.keyboard.press("Control+z");
  await page.button("Link revise").press("Enter");
  await page.keyboard.press("Backspace");
  await page.keyboard.press("Control+s");
  await page.sees("Saved · version 2");
  const { points, links } = await networks.get(EXAMPLE.edit);
  expect(links.map(({ id }) => id)).toEqual(["submit", "report"]);
  expect(points[1].position.y).toBeGreaterThan(points[0].position.y + 80);
});

describe("work is never lost", () => {
  async function edited() {
    const host = await tenant();
    const page = await host.open(EXAMPLE);
    await page.card("writer").click();
    await page.getByLabel("Label").fill("Author");
    return { ...host, page };
  }

  test("to someone else's save", async () => {
    const { page, networks, saved } = await edited();
    await networks.save({ ...saved, links: saved.links.slice(1), expected_version: 1 });
    await page.button("Save").click();
    await page.sees("Someone else saved version 2");
    await page.button("Merge and save").click();
    await page.sees("Saved · version 3");
    const { points, links } = await networks.get(saved.id);
    expect([points[0].label, links.length]).toEqual(["Author", 2]);
  });

  test("to a crash", async () => {
    const { page, networks, saved } = await edited();
    await page.getByLabel("Network name").fill("Mine");
    await backedUp(page, "Mine");
    await crash(page);
    await networks.save({ ...saved, links: saved.links.slice(1), expected_version: 1 });
    const tab = await openPage(page.context(), page.url());
    await tab.getByRole("button", { name: "Restore" }).click();
    await tab.getByRole("button", { name: "Save", exact: true }).click();
    await tab.getByText("Saved · version 3").waitFor();
    const { name, points, links } = await networks.get(saved.id);
    expect([name, points[0].label, links.length]).toEqual(["Mine", "Author", 2]);
  });

  test("to a deletion", async () => {
    const { page, networks, saved } = await edited();
    await networks.delete(saved.id);
    await page.button("Save").click();
    await page.button("Save as a copy").click();
    await page.sees("Saved · version 1");
    const [{ id, name }] = (await networks.list()).items;
    expect([name, (await networks.get(id)).points[0].label]).toEqual(["Writer and critic (copy)", "Author"]);
  });

  test("to a lost answer, which makes no second version", async () => {
    const { page, networks, saved } = await edited();
    await page.route("**/NetworkSaveRoute", (route) => route.fetch().then(() => route.abort()), { times: 1 });
    await page.button("Save").click();
    await page.sees("Saved · version 2");
    expect((await networks.get(saved.id)).version).toBe(2);
  });

  test("by leaving", async () => {
    const { page, networks, saved } = await edited();
    await page.button("Back").click();
    await page.button("Keep editing").click();
    await page.button("Back").click();
    await page.button("Save and leave").click();
    await page.button("New network").waitFor();
    expect((await networks.get(saved.id)).points[0].label).toBe("Author");
  });

  test("by making a workflow for an element on the way", async () => {
    const { page, engine } = await edited();
    await page.button("New workflow").click();
    const inner = page.locator(".fr-network-workflow");
    await inner.getByRole("button", { name: "Save", exact: true }).click();
    await expect.poll(async () => (await engine.definitions.list()).items.map(({ name }) => name)).toContain("Author");
    await inner.getByRole("button", { name: /^Back/ }).click();
    await page.sees("The whole message");
    expect(await page.getByLabel("Label").inputValue()).toBe("Author");
  });
});

test("an approval is answered from the network's run, and a second run is stopped and resumed", async () => {
  const { open, engine, networks, saved } = await tenant();
  await engine.definitions.create({ ...ASK, output: { yes: "%context.ok%" } });
  const links = [{ id: "sign", source_id: "writer", target_id: "brief", workflow_def_id: "ask" }];
  await networks.save({ ...saved, links, expected_version: 1 });
  const start = () => networks.runs.start({ network_id: saved.id, inputs: { topic: "tides" } });
  const { id } = await start();
  const page = await open({ run: id });
  await page.button("Answer").click();
  await page.getByRole("dialog").locator(".react-flow__node").click();
  await page.button("Approve").click();
  expect((await networks.runs.wait(id)).outputs).toEqual([{ yes: true }]);

  await start();
  const again = await open(EXAMPLE);
  await again.button("Run").click();
  await again.getByLabel("Topic").fill("moss");
  await again.button("Start run").click();
  await again.button("Watch it").click();
  await again.button("Stop").click();
  await again.getByRole("dialog").getByRole("button", { name: "Stop" }).click();
  await again.getByRole("status").getByText("Stopped").waitFor();
  const watcher = await open({ run: (await networks.runs.list()).items[0].id });
  await watcher.getByRole("status").getByText("Stopped").waitFor();
  await again.button("Resume").click();
  await again.button("Answer").waitFor();
  await watcher.button("Answer").waitFor();
  expect(await again.getByRole("dialog").count()).toBe(0);

  // A resume of the failed step's own run takes the network with it.
  await engine.runs.cancel((await engine.runs.search({ needs_answer: true })).items[0].id);
  await again.getByRole("status").getByText("Failed").waitFor();
  await again.button("Open the step").click();
  await again.getByRole("dialog").getByRole("button", { name: "Resume" }).click();
  await again.getByRole("dialog").getByRole("button", { name: "Answer" }).waitFor();
  await again.keyboard.press("Escape");
  await again.getByRole("status").getByText("Waiting").first().waitFor();
  expect((await networks.runs.list()).items[0].status).not.toBe("failed");
});

test("in Chinese, dark, narrow and read-only, it is accessible and offers no change", async () => {
  const { open, networks, saved } = await tenant({ rounds: 99 });
  const { id } = await networks.runs.start({ network_id: saved.id, inputs: { topic: "潮汐" } });
  await networks.save({ ...saved, points: [saved.points[0], { id: "critic" }], expected_version: 1 });
  const looks = [
    { locale: "zh-CN", readOnly: "" },
    { colorScheme: "dark", viewport: { width: 420, height: 800 } },
  ];
  const editor = await open({ ...EXAMPLE, ...looks[0] }, looks[1]);
  await editor.button("“critic”还没有选择工作流。").click();
  expect([await editor.getByLabel("名称", { exact: true }).isDisabled(), await editor.button("保存").count()]).toEqual([
    true,
    0,
  ]);
  const viewer = await open({ run: id, ...looks[0] }, looks[1]);
  await viewer.sees("循环没有结束");
  for (const page of [editor, viewer]) {
    expect(await accessibilityFaults(page)).toEqual([]);
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(420);
  }
});
