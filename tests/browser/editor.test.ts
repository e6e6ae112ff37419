import { readFile } from "node:fs/promises";
import { describe, expect, it } from "vitest";
import { drive } from "./editor-support/driver";
import { chain, edge, task } from "./editor-support/host";
import { eventually, sharedPage } from "./editor-support/shared-page";
import { accessibilityFaults } from "./support";

const world = sharedPage();
const { press, type, open, show } = world;

const saved = async (editor, version) => {
  await editor.button("Save").click();
  await editor.frame.getByText(version, { exact: true }).waitFor();
};

describe("a dry run", () => {
  it("is not started with a number that would change", async () => {
    const input_schema = { type: "object", properties: { order: { type: "integer" }, more: {} } };
    const editor = await open({ ...chain(), input_schema });
    await editor.button("Dry run").click();
    const [order, start] = [editor.dialog.getByLabel("order"), editor.dialog.getByRole("button", { name: "Start" })];
    await order.pressSequentially("7310459921837465123");
    await editor.dialog.getByText("This has more digits than a number can hold").waitFor();
    expect(await order.inputValue()).toBe("7310459921837465123");
    await start.click();
    await order.fill("7");
    await editor.dialog.getByLabel("more").fill("[7310459921837465123]");
    await editor.dialog.getByText("A number here has more digits").waitFor();
    await start.click();
    await editor.dialog.getByLabel("more").fill('["7310459921837465123"]');
    await editor.answer("Start");
    await editor.frame.getByText("3 of 3").waitFor();
    const { items } = await world.engine.runs.list({ workflow_def_id: editor.id });
    expect(items).toHaveLength(1);
    expect((await world.engine.runs.get(items[0].id)).inputs).toEqual({ order: 7, more: ["7310459921837465123"] });
  });

  it("takes the mocks that it is given", async () => {
    const editor = await open(chain());
    await editor.button("Dry run").click();
    await editor.dialog.getByText("Mock results for a dry run").click();
    await editor.dialog.getByLabel("Results by step id").fill('{"count": {"count": 99}}');
    await editor.answer("Start");
    await editor.frame.getByText("3 of 3").waitFor();
    const { items } = await world.engine.runs.list({ workflow_def_id: editor.id });
    expect((await world.engine.runs.node(items[0].id, "send")).payload).toEqual({ body: "99 words" });
  });
});

describe("building", () => {
  it("makes a workflow from nothing, tries it dry, and runs it", async () => {
    const editor = await show({ editors: [{}] });
    await editor.frame.getByLabel("Workflow name").fill("Greeter");
    await editor.button("Workflow settings").click();
    await editor.button("Add a field to Inputs").click();
    await type("who");
    await press("Enter");

    await editor.frame
      .getByRole("option", { name: /^Greet/ })
      .dragTo(editor.canvas, { targetPosition: { x: 160, y: 200 } });
    await editor.panel.getByText("Fill this in, or connect a port to it.").waitFor();
    await editor.field("name").pressSequentially("%w");
    await editor.suggestion("inputs.who");

    await editor.frame.getByRole("option", { name: /^Condition/ }).click();
    await editor.field("Expression").click();
    await editor.suggestion("ctx.greet.text");
    await type(".length > 8");
    await editor.button("Add the branch true").click();
    await editor.pick("send");
    await editor.field("body").pressSequentially("Mail: %gr");
    await editor.suggestion("context.greet.text");
    await editor.button("No problems").waitFor();

    await editor.button("Dry run").click();
    await editor.dialog.getByLabel("who").fill("Ada");
    await editor.answer("Save and start");
    await editor.panel.getByText("Simulated").waitFor();
    expect(world.sent).toEqual([]);

    await editor.button("Run").click();
    await editor.answer("Start");
    await eventually(() => editor.field("Result").innerText()).toContain('"number": 1');
    expect(world.sent).toEqual([{ body: "Mail: Hello, Ada" }]);
    await editor.button("Open the run").click();
    await editor.dialog.getByText("Greeter").waitFor();

    const [[, id]] = await world.calls();
    expect(await world.engine.definitions.get(id)).toMatchObject({
      version: 1,
      nodes: [
        { payload_tpl: { name: '%inputs.who ?? ""%' } },
        { condition_expr: "ctx.greet.text.length > 8" },
        { id: "send_mail" },
      ],
      edges: [edge("greet", "condition"), edge("condition", "send_mail", { condition_key: "true" })],
    });
  });

  it("connects by dragging, and says why it refuses a cycle or a wrong type", async () => {
    const editor = await open(chain());
    await editor.drag(editor.handle("send", "out"), editor.handle("greet", "in"), () =>
      editor.canvas.getByText("send → greet → count → send").waitFor(),
    );
    await editor.notice.getByText("That would make a loop").waitFor();

    for (const id of ["send", "greet"]) {
      await editor.select(id);
      await press("p", "Escape");
      await editor.panel.waitFor({ state: "detached" });
      await press("0");
    }
    await editor.drag(editor.port("greet", "right", "text"), editor.port("send", "left", "copies"));
    await editor.notice.getByText("This output gives string, and that input takes number.").waitFor();
    await editor.drag(editor.port("greet", "right", "text"), editor.node("count"));
    await editor.pick("text");
    await editor.select("greet");
    await editor.drag(editor.handle("greet", "error"), editor.node("count"));
    await editor.canvas.getByText("on error").waitFor();

    const { x, y } = await editor.node("greet").boundingBox();
    await editor.drag(editor.handle("greet", "out"), [x + 300, y + 250]);
    await editor.pick("timer");
    await editor.field("ID").waitFor();
    await editor.button("Save").click();
    await eventually(async () => (await editor.stored()).edges.map(({ id }) => id).slice(2)).toEqual([
      "greet.text->count.text",
      "greet!->count",
      "greet->timer",
    ]);
  });

  it("names nodes as their cards do, in the connect dialog and in an edge's panel", async () => {
    const [greet, count] = chain().nodes;
    const editor = await open({
      name: "Two",
      nodes: [
        { ...greet, label: "Say hello" },
        { ...count, payload_tpl: { text: "a" } },
      ],
    });
    await editor.select("greet");
    await press("c");
    await editor.dialog.getByRole("option", { name: "count" }).click();
    await editor.dialog.getByRole("heading", { name: "From “Say hello” to “count”" }).waitFor();
    // The keys go on where the mouse left off.
    await press("Enter");
    await editor.panel.getByRole("tab", { name: "Connections" }).click();
    await editor.panel.getByRole("button", { name: "count", exact: true }).click();
    await editor.panel.getByLabel("Follow it").selectOption("When “Say hello” fails");
    await saved(editor, "Version 2");
    expect((await editor.stored()).edges).toMatchObject([edge("greet", "count", { on_error: true })]);
  });

  it("selects an area, and undoes a drag of it in one step", async () => {
    const editor = await show({ editors: [{ value: chain() }] });
    const rows = async () => (await editor.value()).nodes.map(({ position }) => position.y > 0);
    const { x, y } = await editor.node("greet").boundingBox();
    await world.page.keyboard.down("Shift");
    await editor.drag([x - 20, y - 50], [x + 400, y + 100]);
    await world.page.keyboard.up("Shift");
    expect(await world.page.evaluate(() => String(getSelection()))).toBe("");
    await editor.drag(editor.node("greet"), [x + 110, y + 150]);
    await eventually(rows).toEqual([true, true, false]);
    await press("Control+z");
    await eventually(rows).toEqual([false, false, false]);
  });

  it("builds an LLM's answer schema, whose fields later nodes can complete", async () => {
    const nodes = [task("ask", "LLM_CALL", { user_prompt: "Classify" }), task("send", "SEND_MAIL", {}, 1)];
    const editor = await open({ name: "LLM", draft: true, nodes, edges: [edge("ask", "send")] });
    await editor.select("ask");
    await editor.button("Add a field to json_schema").click();
    await type("topics");
    await press("Enter");
    await editor.panel.getByLabel("Type of topics", { exact: true }).selectOption("List");
    await editor.panel.getByLabel("Type of topics's items").selectOption("Choice");
    await editor.field("Choices of topics's items").pressSequentially("news\nmusic");
    await editor.select("send");
    await editor.field("body").pressSequentially("%");
    await editor.suggestion("context.ask.topics");
    await saved(editor, "Version 2");
    expect((await editor.stored()).nodes.map((node) => node.payload_tpl.json_schema ?? node.payload_tpl)).toEqual([
      {
        type: "object",
        properties: { topics: { type: "array", items: { type: "string", enum: ["news", "music"] } } },
        required: ["topics"],
        additionalProperties: false,
      },
      { body: "%context.ask.topics%" },
    ]);
  });

  it("renames a node beside one whose id starts the same", async () => {
    const nodes = [
      task("a", "GREET", { name: "x" }),
      task("a1", "GREET", { name: "%context.a.text%" }, 1),
      { id: "c", type: "CONDITION", condition_expr: "ctx.a.text === ctx.a1.text" },
    ];
    const editor = await open({
      name: "Rename",
      nodes,
      edges: [edge("a", "a1"), edge("a1", "c")],
      output: "%context.a1.text% %context.a.text%",
    });
    await editor.select("a");
    await editor.field("ID").fill("a1");
    await editor.panel.getByText("Another node has this id.").waitFor();
    await editor.field("ID").fill("first");
    await press("Control+s");
    await eventually(editor.stored).toMatchObject({
      nodes: [
        { id: "first" },
        { payload_tpl: { name: "%context.first.text%" } },
        { condition_expr: "ctx.first.text === ctx.a1.text" },
      ],
      output: "%context.a1.text% %context.first.text%",
    });
  });

  it("can be used with the keyboard alone", async () => {
    const editor = await open(chain());
    const selects = (...ids) => eventually(editor.selected).toEqual(ids);
    const isOnCanvas = () =>
      eventually(() => editor.canvas.evaluate((canvas) => canvas === document.activeElement)).toBe(true);
    await editor.canvas.focus();
    await press("ArrowRight", "ArrowRight", "Shift+ArrowRight");
    await selects("count", "send");
    await press("Control+c", "Control+v");
    await selects("count_2", "send_2");
    await press("Control+z");
    await eventually(editor.nodeIds).toHaveLength(3);
    await press("Control+Shift+z", "f");
    await editor.pick("greet");
    await isOnCanvas();
    await press("Control+ArrowDown", "c");
    await editor.pick("count_2");
    await press("Enter");
    await isOnCanvas();
    await press("a");
    await editor.pick("merge");
    await isOnCanvas();
    await press("Enter");
    await type("Both");
    await press("Escape", "f");
    await editor.pick("send");
    await isOnCanvas();
    await press("Delete", "Control+s");
    await eventually(editor.stored).toMatchObject({
      version: 2,
      nodes: [
        { id: "greet", position: { x: 0, y: 20 } },
        { id: "count" },
        { id: "count_2" },
        { id: "send_2", payload_tpl: { body: "%context.count_2.count% words" } },
        { id: "merge", label: "Both" },
      ],
      edges: ["greet->count", "count_2->send_2", "greet->count_2", "greet->merge"].map((id) => ({ id })),
    });
  });

  it("runs to one node, and asks before a guarded workflow runs for real", async () => {
    const editor = await open(chain({ guarded: true }));
    await editor.select("count");
    await editor.button("Run to this node").click();
    await editor.answer("Run for real");
    await eventually(() => editor.field("Result").innerText()).toContain('"count": 2');
    const { items } = await world.engine.runs.list({ workflow_def_id: editor.id });
    expect(items).toMatchObject([{ target_node_id: "count", total_nodes: 2 }]);
  });
});

it("customises a system workflow: only its slot can change, and gets a new sub-workflow", async () => {
  const editor = await show({ editors: [{ definitionId: "sys_video_pipeline" }] });
  await editor.button("Customize").click();
  await editor.button("Go to Analyse").waitFor();
  const [[, id]] = await world.calls();
  const before = await world.engine.definitions.get(id);

  // It opens on the slot, which is far from the start.
  await eventually(async () => {
    const { x, width } = await editor.node("ai_analysis").boundingBox();
    return x + width;
  }).toBeLessThan(world.page.viewportSize().width);
  await editor.menu("Find a node");
  await editor.pick("transcode");
  await editor.select("transcode");
  await press("Delete", "Control+d", "a", "c");
  expect(await editor.field("input_path").getAttribute("aria-readonly")).toBe("true");
  expect(await editor.node("transcode").getByRole("img", { name: "Locked" }).count()).toBe(1);
  expect(await editor.frame.locator(".react-flow__handle.connectable").count()).toBe(0);
  const { x, y } = await editor.node("transcode").boundingBox();
  await editor.drag(editor.node("transcode"), [x + 80, y + 200]);

  await editor.button("Go to Analyse").click();
  await editor.button("New sub-workflow").click();
  await editor.button("Add the first node").click();
  await editor.pick("count");
  await eventually(() => editor.canvas.evaluate((canvas) => canvas === document.activeElement)).toBe(true);
  await editor.field("text").pressSequentially("%inputs.te");
  await editor.suggestion("inputs.text");
  await editor.button("Give the result of “count_words”").click();
  await editor.frame.getByText("has no output").waitFor({ state: "detached" });
  await editor.button("Back to Video pipeline (customized)").click();
  await editor.answer("Save and leave");
  await editor.panel
    .getByRole("group", { name: "Output mapping" })
    .getByRole("button", { name: "Add a field" })
    .click();
  await type("words");
  await editor.field("Value of field").click();
  await type("%sub");
  await editor.suggestion("sub.count_words.count");
  await saved(editor, "Version 2");

  const after = await world.engine.definitions.get(id);
  const nodeOf = ({ nodes }, name) => nodes.find((node) => node.id === name);
  expect([after.nodes.length, after.edges]).toEqual([before.nodes.length, before.edges]);
  expect(nodeOf(after, "transcode").position.y).toBeGreaterThan(nodeOf(before, "transcode").position.y);
  const slot = nodeOf(after, "ai_analysis");
  expect(slot.output_mapping).toEqual({ words: "%sub.count_words.count%" });
  expect(await world.engine.definitions.get(slot.sub_def_id)).toMatchObject({
    name: "Analyse (customized)",
    nodes: [{ payload_tpl: { text: "%inputs.text%" } }],
    output: "%context.count_words ?? null%",
  });
});

it("edits the whole workflow as JSON, with the fields that no form shows", async () => {
  const editor = await open(chain({ draft: true, colour: "red" }));
  await editor.button("1 problem").click();
  await editor.frame.getByRole("button", { name: /Unknown field/ }).click();
  await editor.dialog.getByRole("textbox").click();
  await press("Control+a");
  await world.page.keyboard.insertText(JSON.stringify(chain()));
  await press("Escape");
  await editor.dialog.getByText("lose what you typed").waitFor();
  await editor.answer("Apply");
  await saved(editor, "Version 2");
  expect(await editor.stored()).not.toHaveProperty("colour");
});

it("inserts a node into an edge, sets its options, and imports a file with its sub-workflow as a new workflow", async () => {
  const editor = await open(chain());
  await editor.select("count");
  await editor.panel.getByRole("tab", { name: "Options" }).click();
  await editor.panel.getByLabel("Retries").fill("2");
  await editor.panel.getByLabel("Unit of Time limit").selectOption("minutes");
  await editor.panel.getByLabel("Time limit", { exact: true }).fill("1.5");
  await editor.panel.getByRole("tab", { name: "Connections" }).click();
  await editor.panel.getByRole("button", { name: "greet", exact: true }).click();
  await editor.button("Insert a node here").click();
  await editor.pick("sub-workflow");
  const child = await world.engine.definitions.create({
    name: "Child",
    nodes: [task("inner", "GREET", { name: "Bo" })],
  });
  await saved(editor, "Draft 2");
  await editor.panel.getByLabel("Sub-workflow").selectOption(child.id);
  await saved(editor, "Version 3");
  const { nodes, edges } = await editor.stored();
  expect(nodes[1]).toMatchObject({ max_retries: 2, timeout_ms: 90_000 });
  expect(edges.map(({ id }) => id)).toEqual(["greet->sub_workflow", "count->send", "sub_workflow->count"]);

  const text = JSON.stringify(await world.engine.definitions.export(editor.id))
    .replaceAll(child.id, "brought")
    .replace("Chain", "Imported");
  await editor.menu("Import");
  await editor.dialog
    .getByLabel("JSON file")
    .setInputFiles({ name: "a.json", mimeType: "text/plain", buffer: Buffer.from(text) });
  await editor.answer("Import as a new workflow");
  await eventually(() => editor.frame.getByLabel("Workflow name").inputValue()).toBe("Imported");
  expect((await world.engine.definitions.get("brought")).name).toBe("Child");
  expect((await editor.stored()).name).toBe("Chain");
});

describe("work is never lost", () => {
  it("keeps the second tab's draft in a conflict, and merges it", async () => {
    const { id } = await world.engine.definitions.create(chain());
    const first = await show({ editors: [{ definitionId: id }, { definitionId: id }] });
    const second = drive(world.page, 1);
    await first.frame.getByLabel("Workflow name").fill("Theirs");
    await second.select("greet");
    await second.field("name").fill("Grace");
    await saved(first, "Version 2");
    await second.button("Save").click();
    await second.dialog.getByText("Someone else saved version 2").waitFor();
    expect(await accessibilityFaults(world.page)).toEqual([]);
    await press("Escape");
    expect(await second.field("name").innerText()).toBe("Grace");
    expect((await world.engine.definitions.get(id)).version).toBe(2);

    await second.button("Compare").click();
    await second.answer("Merge and save");
    await second.frame.getByText("Version 3").waitFor();
    const { name, nodes } = await world.engine.definitions.get(id);
    expect([name, nodes[0].payload_tpl]).toEqual(["Theirs", { name: "Grace" }]);
  });

  it("sends a save that got no answer again, with the same request_id", async () => {
    const editor = await open(chain());
    const ids = [];
    let isDown = true;
    await world.page.route("**/WorkflowDefUpdateRoute", async (route) => {
      ids.push(route.request().postDataJSON().request_id);
      const response = await route.fetch();
      await (isDown ? route.abort() : route.fulfill({ response }));
    });
    await editor.frame.getByLabel("Workflow name").fill("Lost answer");
    await editor.button("Save").click();
    await editor.frame.getByText("The save got no answer").waitFor();
    await editor.frame.getByText("The server could not be reached. Your changes are still here.").waitFor();
    isDown = false;
    await editor.button("Try again").click();
    await editor.frame.getByText("Version 2", { exact: true }).waitFor();
    await world.page.unrouteAll();
    expect(ids).toEqual(Array(4).fill(expect.stringMatching(ids[0])));
    expect((await editor.stored()).version).toBe(2);
  });

  it("saves a draft with errors, keeps what it does not show, and asks before leaving", async () => {
    const hidden = { metadata: { owner: "ops" }, colour: "red" };
    const [greet, ...others] = chain().nodes;
    const editor = await open(chain({ draft: true, ...hidden, nodes: [{ ...greet, ...hidden }, ...others] }));
    const holdsPage = () => world.page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
    expect(await holdsPage()).toBe(false);
    await editor.select("greet");
    await editor.field("name").fill("%context.send.number% ");
    await editor.button("3 problems").click();
    await editor.frame.getByRole("button", { name: /Not upstream/ }).waitFor();
    expect(await holdsPage()).toBe(true);

    await editor.button("Back").click();
    await editor.answer("Keep editing");
    expect(await world.calls()).toEqual([]);
    await editor.button("Back").click();
    await editor.answer("Save and leave");
    await eventually(world.calls).toEqual([
      ["saved", editor.id],
      ["closed", undefined],
    ]);
    const stored = await editor.stored();
    expect(stored).toMatchObject({ version: 2, draft: true, ...hidden });
    expect(stored.nodes[0]).toEqual({ ...greet, ...hidden, payload_tpl: { name: "%context.send.number% " } });
  });

  it("deletes no node for Backspace in a text field, its own or the host's", async () => {
    const editor = await open(chain(), { hostInput: true });
    await editor.select("greet");
    for (const field of [
      world.page.getByLabel("The host's field"),
      editor.field("name"),
      editor.field("Label"),
      editor.frame.getByLabel("Workflow name"),
    ]) {
      await field.click();
      await press("End", "Backspace", "Delete", "Space");
    }
    expect(await world.page.getByLabel("The host's field").inputValue()).toBe("ab ");
    expect(await editor.nodeIds()).toHaveLength(3);
    await editor.select("greet");
    await press("Backspace");
    await eventually(editor.nodeIds).toEqual(["count", "send"]);
  });

  it("shows what a version changed, and restores an earlier one", async () => {
    const editor = await open(chain());
    await editor.select("greet");
    await editor.field("name").fill("Grace");
    await editor.select("send");
    await press("Delete");
    await saved(editor, "Version 2");
    await editor.button("History").click();
    await editor.dialog.locator('[data-id="send"] > [data-look="removed"]').waitFor();
    expect(await editor.dialog.locator('[data-id="greet"] > [data-look="changed"]').count()).toBe(1);
    expect(await editor.dialog.locator("del, ins").allInnerTexts()).toEqual(["Ada", "Grace"]);
    expect(await accessibilityFaults(world.page)).toEqual([]);
    await editor.dialog.getByRole("button", { name: /^Version 1/ }).click();
    await editor.answer("Restore version 1");
    await eventually(editor.nodeIds).toHaveLength(3);
    expect(await editor.stored()).toMatchObject({ version: 3, nodes: chain().nodes });
  });

  it("exports a file that it imports again, and lays out one with no positions", async () => {
    const editor = await open(chain());
    const [download] = await Promise.all([world.page.waitForEvent("download"), editor.menu("Export")]);
    const file = JSON.parse(await readFile(await download.path(), "utf8"));
    expect(file.definition).toMatchObject(chain());

    const fresh = await show({ editors: [{}] });
    const choose = (text) =>
      fresh.dialog
        .getByLabel("JSON file")
        .setInputFiles({ name: "a.json", mimeType: "application/json", buffer: Buffer.from(text) });
    await fresh.menu("Import");
    await choose(Buffer.from('{"name":"Café","nodes":[]}', "latin1"));
    await fresh.dialog.getByText("The file is not in UTF-8").waitFor();
    await choose(`\uFEFF${JSON.stringify(file, (key, value) => (key === "position" ? undefined : value))}`);
    await fresh.answer("Replace the canvas");
    await saved(fresh, "Version 1");
    const [[, id]] = await world.calls();
    expect((await world.engine.definitions.get(id)).nodes.map(({ position }) => position.x)).toEqual([0, 300, 600]);
  });
});

describe("for hosts", () => {
  it("keeps two controlled editors apart, with no provider", async () => {
    const taskTypes = await world.engine.taskTypes();
    const value = { id: "mine", version: 7, ...chain() };
    const first = await show({ alone: true, editors: [{ value, taskTypes, only: ["GREET"] }, { value }] });
    const second = drive(world.page, 1);
    expect(await first.frame.locator(".fr-choice-label").allInnerTexts()).toEqual(["Greet"]);
    await first.select("send");
    await second.select("count");
    await press("Control+c", "Delete");
    await first.select("send");
    await press("Control+v");
    const ids = async (editor) => (await editor.value()).nodes.map(({ id }) => id);
    await eventually(() => ids(first)).toEqual(["greet", "count", "send", "count_2"]);
    expect(await ids(second)).toEqual(["greet", "send"]);
    expect(await first.value()).toMatchObject({ id: "mine", version: 7 });

    await world.page.evaluate(() =>
      window.host.editors[1].setValue({ name: "New", nodes: [{ id: "only", type: "merge" }] }),
    );
    await eventually(second.nodeIds).toEqual(["only"]);
  });

  it("shows the host's value when the host does not take an edit, and changes nothing when read-only", async () => {
    const refusing = await show({
      editors: [
        { value: chain(), refuses: true },
        { value: chain(), readOnly: true },
      ],
    });
    for (const editor of [refusing, drive(world.page, 1)]) {
      await editor.select("greet");
      await press("Delete", "ArrowRight");
      await eventually(editor.nodeIds).toEqual(["greet", "count", "send"]);
    }
    expect(
      await drive(world.page, 1).frame.locator(".react-flow__node.draggable, .connectable, .fr-palette").count(),
    ).toBe(0);
  });

  it("uses the host's renderers, outlives one that throws, and keeps users' text as text", async () => {
    const markup = '<img src=x onerror="throw 1">';
    const [greet, count, send] = chain().nodes;
    const editor = await open(chain({ name: markup, nodes: [greet, count, { ...send, label: markup }] }), {
      custom: true,
    });
    await editor.node("send").getByText(markup).waitFor();
    await editor.select("greet");
    await editor.panel.getByRole("combobox", { name: "name" }).selectOption("Grace");
    await editor.node("greet").getByText("Greets Grace").waitFor();
    await editor.select("count");
    await editor.frame.getByText("The host's renderer broke.").waitFor();
    await saved(editor, "Version 2");
    expect(world.page.faults.splice(0).filter((fault) => !fault.includes("renderer broke"))).toEqual([]);
  });

  it.each([
    ["light", "en", 1360],
    ["dark", "zh-CN", 400],
  ])("has no serious accessibility fault: %s, %s, %i px", async (theme, locale, width) => {
    await world.page.setViewportSize({ width, height: 850 });
    const nodes = [
      task("ask", "LLM_CALL", { json_schema: { type: "object", properties: { a: { type: "string" } } } }),
      task("send", "SEND_MAIL", {}, 1),
    ];
    const editor = await open(
      { name: "Axe", draft: true, nodes, edges: [edge("ask", "send", { on_error: true })] },
      { theme, locale },
    );
    await editor.frame.locator(".fr-problems-button").click();
    await editor.select("ask");
    await editor.field("user_prompt").pressSequentially("%");
    await editor.root.locator(".fr-suggestions").waitFor();
    expect(await accessibilityFaults(world.page)).toEqual([]);
    expect(await editor.frame.evaluate((frame) => frame.scrollWidth)).toBe(width);
    await press("Escape");
    await editor.panel.getByRole("tab").nth(1).click();
    expect(await accessibilityFaults(world.page)).toEqual([]);
    await press("Escape", "a");
    await editor.dialog.waitFor();
    expect(await accessibilityFaults(world.page)).toEqual([]);
  });
});
