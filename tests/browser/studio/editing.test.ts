import { fileURLToPath } from "node:url";
import { afterAll, afterEach, beforeAll, beforeEach, expect, onTestFinished, test } from "vitest";
import { drive } from "../editor-support/driver";
import { accessibilityFaults, launchBrowser, newContext, openPage, serveStudio } from "../support";

let studio;
let context;
let browser;
let page;

beforeAll(async () => {
  studio = await serveStudio({ config: fileURLToPath(new URL("config.mjs", import.meta.url)) });
  browser = await launchBrowser();
  context = await newContext(browser, { viewport: { width: 1500, height: 900 } });
  page = await openPage(context, studio.link);
}, 120_000);
beforeEach(() => studio.showLogOnFailure());
afterEach(() => expect(page.faults.splice(0)).toEqual([]));
afterAll(async () => {
  await browser?.close();
  await studio?.stop();
});

const text = { type: "string" };
const inputs = (properties, required = []) => ({ type: "object", properties, required });
const echo = (id, payload_tpl, more) => ({ id, type: "TASK", task_type: "ECHO", payload_tpl, ...more });
const edge = (source_node_id, target_node_id, condition_key) => ({ source_node_id, target_node_id, condition_key });
const see = (words, within = page) => within.getByText(words).first().waitFor();
const stored = (id) => studio.client.definitions.get(id);
const runsOf = async (id) => (await studio.client.runs.list({ workflow_def_id: id })).items;

async function visit(id, tab = page) {
  await tab.goto(new URL(`/editor/${id}`, studio.url).href);
  const editor = drive(tab, tab.locator(".fr-editor"));
  await editor.canvas.waitFor();
  return editor;
}

async function open(id, workflow) {
  await studio.client.definitions.create({ id, name: id, ...workflow });
  return visit(id);
}

async function save(editor, version) {
  await editor.button("Save").click();
  await see(`Version ${version}`, editor.frame.locator(".fr-toolbar"));
}

/** Starts the run that the open dialog describes, and gives it once it has ended. */
async function start(editor, id, button = /^(Save and start|Start)$/) {
  const count = (await runsOf(id)).length;
  await editor.dialog.getByRole("button", { name: button }).click();
  await editor.dialog.waitFor({ state: "detached" });
  const [{ id: runId }, ...earlier] = await runsOf(id);
  expect(earlier).toHaveLength(count);
  return studio.client.runs.wait(runId);
}

test("the run opens over the editor and leaves it whole, and the panel names the item that failed", async () => {
  const editor = await open("viewed", {
    nodes: [echo("a", "%item.name%", { for_each: [] }), echo("b")],
    edges: [edge("a", "b")],
  });
  await editor.select("a");
  await editor.panel.getByRole("tab", { name: "Options" }).click();
  await editor.field("Repeat for each").fill('[{ "name": "Ada" }, "Grace"]');
  await see("2 items.", editor.panel);
  await editor.button("Run").click();
  await start(editor, "viewed");
  await see('Item 2 of 2 failed: "Grace"', editor.panel);

  await editor.button("Open the run").click();
  await editor.dialog.locator('.react-flow__node[data-id="a"]').click();
  expect(await editor.dialog.getByRole("button", { name: /^Delete/ }).count()).toBe(0);
  await editor.dialog.locator(".fr-dialog-close").click();
  await editor.select("b");
  expect(await editor.nodeIds()).toEqual(["a", "b"]);
});

test("two tabs' new nodes both stay, a rename is followed, and the tab that is behind can catch up and run", async () => {
  const mine = await open("shared", { nodes: [echo("first")] });
  const tab = await openPage(context, studio.url);
  onTestFinished(() => tab.close());
  const theirs = await visit("shared", tab);
  for (const editor of [theirs, mine]) {
    await editor.select("first");
    await editor.frame.getByRole("option", { name: /^Echo/ }).click();
  }
  await theirs.select("first");
  await theirs.field("ID").fill("start");
  await save(theirs, 2);
  await mine.button("Save").click();
  await see("first → start, echo → echo_2", mine.dialog);
  await mine.answer("Merge and save");
  await see("Version 3", mine.frame.locator(".fr-toolbar"));
  expect((await stored("shared")).edges.map(({ id }) => id)).toEqual(["start->echo_2", "start->echo"]);

  await theirs.button("Run").click();
  await theirs.answer("Load version 3");
  expect(await start(theirs, "shared")).toMatchObject({ status: "completed", workflow_def_ver: 3, total_nodes: 3 });
});

test("a renamed input is followed, and the dialog and the suggestions give a run only what it should have", async () => {
  const editor = await open("branches", {
    input_schema: inputs({ mood: { ...text, default: "glad" }, note: text }),
    nodes: [
      { id: "check", type: "CONDITION", condition_expr: 'inputs.mood === "glad"' },
      { id: "yes", type: "MERGE", payload_tpl: { text: "Hurrah" } },
      { id: "no", type: "MERGE", payload_tpl: { text: "Alas" } },
      { id: "end", type: "MERGE", payload_tpl: { either: "", both: "", note: "" } },
    ],
    edges: [edge("check", "yes", "true"), edge("check", "no", "false"), edge("yes", "end"), edge("no", "end")],
    output: "%context.end%",
  });
  await editor.button("Show everything").click();
  await editor.select("end");
  for (const [field, ...names] of [
    ["either", "context.yes.text ?? context.no.text"],
    ["both", "context.yes.text", "context.no.text"],
    ["note", "inputs.note"],
  ]) {
    await editor.field(`Value of ${field}`).click();
    for (const name of names) {
      await page.keyboard.type("%");
      await editor.suggestion(name);
    }
  }
  await editor.button("Run").click();
  expect((await start(editor, "branches")).output).toEqual({ either: "Hurrah", both: "Hurrah", note: null });

  await editor.button("Workflow settings").click();
  await editor.field("Field name").first().fill("feeling");
  await editor.field("Default").first().fill("sad");
  await editor.button("Run").click();
  await editor.dialog.getByLabel("note").fill("typed");
  expect((await start(editor, "branches")).inputs).toEqual({ feeling: "sad", note: "typed" });
  expect((await stored("branches")).nodes[0].condition_expr).toBe('inputs.feeling === "glad"');

  await editor.field("Field name").nth(1).fill("remark");
  await editor.button("Run").click();
  const { inputs: sent, output } = await start(editor, "branches");
  expect([sent, output.either]).toEqual([{ feeling: "sad" }, "Alas"]);
});

test("text that is not JSON holds the save back, and waits in its field", async () => {
  const editor = await open("comma", { nodes: [echo("a", { x: 1 }), echo("b")] });
  await editor.select("a");
  await editor.panel.getByRole("button", { name: "JSON" }).click();
  await editor.field("Input as JSON").fill('{ "x": 2, }');
  await editor.select("b");
  await editor.button("Save").click();
  await see("“a › Input as JSON” is not valid JSON");
  await editor.button("Show it").click();
  expect(await editor.field("Input as JSON").textContent()).toBe('{ "x": 2, }');
  await editor.field("Input as JSON").fill('{ "x": 2 }');
  await save(editor, 2);
  expect((await stored("comma")).nodes[0].payload_tpl).toEqual({ x: 2 });
});

test("mocks are remembered and never dropped unasked, Escape spares what was typed, and a double click starts one run", async () => {
  const editor = await open("mocked", {
    input_schema: {
      ...inputs({ a: text, b: text }),
      ...JSON.parse('{ "if": { "required": ["a"] }, "then": { "required": ["b"] } }'),
    },
    nodes: [{ id: "pay", type: "TASK", task_type: "CHARGE" }],
  });
  await editor.button("Dry run").click();
  await editor.dialog.getByLabel("a", { exact: true }).fill("1");
  await page.keyboard.press("Escape");
  await editor.button("Dry run").click();
  await editor.answer("Start");
  await see("This is required.", editor.dialog.locator(".fr-field", { has: page.getByLabel("b", { exact: true }) }));
  await editor.dialog.getByLabel("b", { exact: true }).fill("2");
  await editor.dialog.getByText("Mock results for a dry run").click();
  await editor.dialog.getByLabel("Results by step id").fill('{ "pay": "mocked" }');
  await editor.dialog.getByRole("button", { name: "Start" }).evaluate((button) => [button.click(), button.click()]);
  await see("Completed", editor.frame.locator(".fr-run-bar"));
  expect(await runsOf("mocked")).toHaveLength(1);

  await editor.button("Dry run").click();
  await editor.dialog.getByLabel("Dry run").uncheck();
  expect(await editor.dialog.getByRole("button", { name: "Run for real" }).isDisabled()).toBe(true);
  expect(await accessibilityFaults(page)).toEqual([]);
  await editor.dialog.getByLabel("Dry run").check();
  expect((await start(editor, "mocked")).context).toEqual({ pay: "mocked" });
});

test("the pipeline's slot says what it wants, a draft says which version runs, forks get their own names, and typed text is guarded", async () => {
  const child = { nodes: [echo("ask")], output: { result: "Short." } };
  await studio.client.definitions.create({ id: "child", name: "Child", ...child });
  await studio.client.definitions.update({ id: "child", nodes: [{ id: "?" }], draft: true, expected_version: 1 });
  const editor = drive(page, page.locator(".fr-editor"));
  const pipeline = page.locator("li", { has: page.getByRole("button", { name: "Video pipeline", exact: true }) });
  const names = [];
  for (const _ of [1, 2]) {
    await page.getByRole("navigation").getByRole("link", { name: "Workflows" }).click();
    await pipeline.getByRole("button", { name: "Customize" }).click();
    names.push(await editor.frame.getByLabel("Workflow name").inputValue());
  }
  expect(names[1]).toBe(`${names[0]} 2`);

  await editor.frame.getByRole("button", { name: "Go to Analyse" }).click();
  await see("summary", editor.panel.locator(".fr-contract", { hasText: "wants back" }));
  await editor.panel.getByLabel("Sub-workflow").selectOption("Child");
  await see("has none of the wanted fields", editor.panel);
  await see("Version 1 of “Child” will run, as version 2 is a draft", editor.panel);
  expect(await accessibilityFaults(page)).toEqual([]);
  await save(editor, 2);

  await page.getByRole("navigation").getByRole("link", { name: "Workflows" }).click();
  await page.getByRole("button", { name: `Run ${names[1]}`, exact: true }).click();
  await see("Version 1 of “Child” will run", page.getByRole("dialog"));

  await page.getByRole("dialog").getByRole("textbox").first().fill("talk.mkv");
  await page.mouse.click(5, 5);
  await page.getByRole("button", { name: "Keep editing" }).click();
  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: "Discard" }).click();
  await page.getByRole("dialog").waitFor({ state: "detached" });
});

test("mocks outlast a reload, and a wrong one is pointed out under its field", async () => {
  const editor = await open("kept", { nodes: [echo("a")] });
  const mocks = editor.dialog.getByLabel("Results by step id");
  await editor.button("Dry run").click();
  await editor.dialog.getByText("Mock results for a dry run").click();
  await mocks.fill('{ "b": 1 }');
  await editor.answer("Start");
  await see("Nothing that can be mocked has the id “b”", editor.dialog.locator(".fr-field"));
  await page.reload();
  await editor.button("Dry run").click();
  expect(JSON.parse(await mocks.inputValue())).toEqual({ b: 1 });
});

test("an edit that breaks a schedule says so in the editor and in the list of schedules", async () => {
  const editor = await open("nightly", { nodes: [echo("a")] });
  await studio.client.schedules.create({ workflow_def_id: "nightly", cron: "0 9 1 1 *" });
  await studio.client.definitions.update({
    id: "nightly",
    expected_version: 1,
    input_schema: inputs({ day: text }, ["day"]),
  });
  await page.reload();
  await see("A schedule cannot start the workflow", editor.frame.locator(".fr-editor-banners"));
  await page.getByRole("link", { name: "Schedules" }).click();
  await see("No longer fits its workflow");
});

test("problems, failures and wrong fields are worded for the screen", async () => {
  const nodes = [{ id: "s", label: "Summary", type: "SUB_WORKFLOW" }];
  const editor = await open("unfinished", { draft: true, nodes });
  await editor.select("s");
  await see("Summary › Sub-workflow: Fill this in.", editor.panel);

  await open("secretive", { nodes: [echo("a", "%secrets.TOKEN%")] });
  await editor.select("a");
  await editor.button("Run").click();
  await start(editor, "secretive");
  await see("There is no secret called TOKEN", editor.panel);
  await editor.panel.getByText("Technical details").click();
  await see("There is no value at secrets.TOKEN", editor.panel);

  await page.getByRole("link", { name: "Models" }).click();
  await page.getByRole("button", { name: "Add a model" }).click();
  const fieldOf = (label) => page.locator(".fr-field", { has: page.getByLabel(label, { exact: true }) });
  for (const [label, value] of Object.entries({ Model: "m", Address: "localhost:11434", "API key": "short" }))
    await fieldOf(label).locator("input").fill(value);
  await page.getByRole("button", { name: "Save" }).click();
  await see("Enter the whole address", fieldOf("Address"));
  await see("at least 8 characters", fieldOf("API key"));
});

test("a rejected approval is called that", async () => {
  const nodes = [{ id: "check", label: "Check", type: "WAIT", signal_schema: { type: "boolean" } }, echo("publish")];
  await studio.client.definitions.create({ id: "vetted", name: "Vetted", nodes, edges: [edge("check", "publish")] });
  const { id } = await studio.client.runs.start({ workflow_def_id: "vetted" });
  await page.goto(new URL(`/runs/${id}`, studio.url).href);
  await page.getByRole("button", { name: "Answer", exact: true }).click();
  await page.getByRole("button", { name: "Reject", exact: true }).click();
  await see(/^Rejected$/, page.locator('.react-flow__node[data-id="check"]'));
  await page.reload();
  await see("“Check” was rejected");
});
