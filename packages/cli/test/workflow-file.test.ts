import { existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { compileJsonSchema } from "@fredica/core";
import { systemDefinitions } from "@fredica/workflows";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { echo, oneTask, repository, task, user, withApproval } from "./command";

const YAML =
  "name: 你好\nnodes:\n  - id: 回声\n    type: merge\n    payload_tpl:\n      文: |-\n        一\n        二\noutput: '%context.回声.文%'\n";
const JSON_TEXT = JSON.stringify({ $schema: "workflow.json", ...echo("一\n二") }, null, "\t");

it("reads files as people save them", async () => {
  const { write, run } = user();
  const files = {
    "bom-crlf.yaml": `\ufeff${YAML.replaceAll("\n", "\r\n")}`,
    "utf-16.yml": Buffer.from(`\ufeff${YAML}`, "utf16le"),
    "bom-crlf.JSON": `\ufeff${JSON_TEXT.replaceAll("\n", "\r\n")}`,
    "comment.json": `// Why.\n${JSON_TEXT.replace(/\n}$/, ",\n}")}`,
  };
  const nodes = Object.entries(files).map(([name, content], index) => {
    write(name, content);
    return { id: `slot${index}`, type: "SUB_WORKFLOW", sub_def_id: name };
  });
  const { stdout } = await run([write("all.json", { name: "All", nodes }), "--json"]);
  expect(Object.values(JSON.parse(stdout).context)).toEqual(Array(4).fill("一\n二"));
});

it("shows each mistake with its line and a suggestion", async () => {
  const { write, run } = user();
  write("a.yaml", "name: a\r\nnodes:\r\n  - { id: 探测, type: TASK, task_type: PROBE_MEDAI }\r\nedgs: []\r\n");
  const { code, stderr } = await run(["a.yaml"]);
  expect(code).toBe(2);
  expect(stderr.split("\n")).toEqual([
    expect.stringMatching(/^a\.yaml:3:27: error: .*Did you mean "PROBE_MEDIA"\?/),
    "  3 |   - { id: 探测, type: TASK, task_type: PROBE_MEDAI }",
    "    |                             ^",
    expect.stringMatching(/^a\.yaml:4:1: error: .*Did you mean "edges"\?/),
    "  4 | edgs: []",
    "    | ^",
    "",
  ]);
});

const MISTAKES = [
  ["a.json", '{"name": "a",\n"nodes": [\n{"id": "a", "type": "MERGE",\n "lable": ""}]}', /^a.json:4:2: .*"label"/],
  ["a.json", '{"name": "a"\n"nodes": []}', /^a.json:2:1: .*comma/],
  ["a.json", '{"name": "a",\n"name": "b"}', /^a.json:2:1: .*twice/],
  ["a.json", '{"name": “a”}', /^a.json:1:10: .*U\+201C/],
  ["a.json", "[".repeat(100_000), /nested/],
  ["a.yaml", "name: a\noutput: %inputs.a%", /^a.yaml:2:9: .*goes in quotes/],
  ["a.yaml", "name: a\noutput: !ctx.a b", /^a.yaml:2:9: .*goes in quotes/],
  ["a.yaml", "name: a\noutput: ! ctx.a", /^a.yaml:2:9: .*goes in quotes/],
  ["a.yaml", "name: a\noutput: !ctx.a && !ctx.b", /^a.yaml:2:\d+: .*goes in quotes/],
  ["a.yaml", "name: a\noutput: +12345678901234567891", /^a.yaml:2:9: .*more digits/],
  ["a.yaml", "name: a\noutput: *.mkv", /^a.yaml:2:9: .*quote it/],
  ["a.yaml", "name：a\nnodes: []", /^a.yaml:1:1: .*colon.*U\+FF1A/],
  ["a.yaml", "name:\u00a0a\nnodes: []", /^a.yaml:1:1: .*U\+00A0/],
  ["a.yaml", "```yaml\nname: a\n```", /^a.yaml:1:1: .*Markdown fence/],
  ["a.yaml", "# Nothing yet", /^a.yaml:1:1: .*must be an object/],
  ["a.yaml", "name: a\noutput: 12345678901234567891", /^a.yaml:2:9: .*more digits/],
  ["a.json", '{"output": [9007199254740992, 9007199254740993]}', /^a.json:1:31: .*more digits/],
  ["a.yaml", "\n", /is empty/],
  ["a.yaml", Buffer.from("6e616d653a20c4e3bac3", "hex"), /save it as UTF-8/],
  [
    "a.yaml",
    "name: a\nnodes:\n  - {id: s, type: SUB_WORKFLOW, sub_def_id: gone.yaml}",
    /^a.yaml:3:33: .*does not exist/,
  ],
  ["a.yaml", "name: a\nnodes:\n  - {id: s, type: SUB_WORKFLOW, sub_def_id: a}", /^a.yaml:3:33: .*without end/],
];

it("validates many files at once, and makes no data folder", async () => {
  const { write, fredica, data } = user();
  const files = MISTAKES.map(([name, content], index) => write(`${index}/${name}`, content));
  const { code, stdout } = await fredica(["validate", ...files, write("good.json", echo("x")), "--json"]);
  const verdicts = JSON.parse(stdout).files;
  expect([code, verdicts.pop().valid, existsSync(data)]).toEqual([2, true, false]);
  expect(
    verdicts.map(({ errors: [{ file, line, column, message }] }) => `${basename(file)}:${line}:${column}: ${message}`),
  ).toEqual(MISTAKES.map(([, , message]) => expect.stringMatching(message)));
});

describe("a slot", () => {
  const parentOf = (...ids) => ({
    name: "Parent",
    nodes: ids.map((sub_def_id, index) => ({ id: `slot${index}`, type: "SUB_WORKFLOW", sub_def_id })),
  });

  it("finds a file by its path, its id or its name, as the file is now, and else a saved workflow", async () => {
    const { write, json, inDatabase } = user();
    await inDatabase(({ definitions }) => definitions.create(echo("saved", { id: "stored" })));
    write("flows/parts/a.json", echo("by path"));
    write("flows/anything.json", echo("by id", { id: "kid" }));
    write("flows/named.json", echo("by name"));
    write("flows/broken.yaml", "kid: [");
    write("flows/parent.json", parentOf("parts/a.json", "kid", "named", "stored"));
    const results = async () => Object.values((await json(["run", "flows/parent.json"])).context);
    expect(await results()).toEqual(["by path", "by id", "by name", "saved"]);
    write("flows/anything.json", echo("edited", { id: "kid" }));
    expect((await results())[1]).toBe("edited");
  });

  it("shows a mistake in its own file, and never guesses between two files", async () => {
    const { write, fredica } = user();
    write("one/kid.yaml", "name: Kid\nnodes:\n  - { id: a, type: MERG }");
    write("two/kid.json", echo("a"));
    write("two/other.json", echo("b", { id: "kid" }));
    for (const folder of ["one", "two"]) write(`${folder}/parent.json`, parentOf("kid"));
    const { stderr } = await fredica(["validate", "one/parent.json", "two/parent.json"]);
    expect(stderr).toMatch(/^one\/kid\.yaml:3:\d+: error: .*"MERGE"/);
    expect(stderr).toContain('could be "two/kid.json" and "two/other.json"');
  });
});

it("draws a graph in which labels stay text", async () => {
  const { write, fredica } = user();
  const nodes = [
    { id: "end", type: "CONDITION", label: 'a"]; click n0 <img> `x`\n%%{init}', condition_expr: "'是|否'" },
    { id: "wait", type: "WAIT", delay_ms: 1500 },
    task("probe", "PROBE_MEDIA", { input_path: "%item%" }, { for_each: ["a"] }),
    ...["Set direction LR", "ﬂ°lt¶ßimg", " "].map((label, index) => ({ id: `m${index}`, type: "MERGE", label })),
  ];
  const edges = [
    { source_node_id: "end", target_node_id: "wait", condition_key: "是|否" },
    { source_node_id: "wait", target_node_id: "probe", on_error: true },
  ];
  const { stdout } = await fredica(["graph", write("a.json", { name: "Graph", nodes, edges })]);
  expect(stdout.split("\n  ")).toEqual([
    "flowchart TD",
    'n0{"a#34;#93;#59; click n0 #60;img#62; #96;x#96; #37;#37;#123;init#125;"}',
    'n1{{"wait<br>wait 1.5s"}}',
    'n2["probe<br>PROBE_MEDIA<br>for each item"]',
    'n3(["Set direction#32;LR"])',
    'n4(["#64258;°lt#182;ßimg"])',
    'n5(["#32;"])',
    'n0 -->|"是#124;否"| n1',
    'n1 -.->|"on error"| n2\n',
  ]);
});

it("ships a JSON Schema that takes real workflows and catches mistakes", async () => {
  const schema = JSON.parse(readFileSync(join(repository, "packages/cli/dist/workflow.schema.json"), "utf8"));
  const check = await compileJsonSchema(schema);
  const isValid = (workflow) => check(JSON.parse(JSON.stringify(workflow))).length === 0;
  const example = parse(readFileSync(join(repository, "examples/video.yaml"), "utf8"));
  expect([example, parse(YAML), JSON.parse(JSON_TEXT), withApproval, ...systemDefinitions].map(isValid)).not.toContain(
    false,
  );
  const transcode = (hw_accel) => oneTask("TRANSCODE_MP4", { hw_accel });
  expect([transcode("%inputs.a%"), transcode("nvidia"), echo("x", { edgs: [] })].map(isValid)).toEqual([
    true,
    false,
    false,
  ]);
});
