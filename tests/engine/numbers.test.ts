import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { WorkflowEngine } from "@fredica/core";
import { createHandler } from "@fredica/http";
import { importPortGraph } from "@fredica/port-graph";
import { MemoryStore } from "@fredica/store-memory";
import fc from "fast-check";
import { afterAll, expect, it } from "vitest";
import { readFields } from "../../packages/cli/src/run/inputs";
import { parseJsonArgument } from "../../packages/cli/src/run/json-arguments";
import { readObjectFile } from "../../packages/cli/src/workflow-file/data-file";

const engine = new WorkflowEngine({ store: new MemoryStore() });
await engine.start();
await engine.definitions.create({ id: "any", name: "Any", nodes: [{ id: "m", type: "MERGE" }] });
const handler = createHandler({ engine, authorize: () => true });
const folder = mkdtempSync(join(tmpdir(), "fredica-numbers-"));
afterAll(async () => {
  await engine.stop();
  rmSync(folder, { recursive: true });
});

async function run(node) {
  const { id } = await engine.definitions.create({ name: "One", nodes: [{ id: "m", ...node }] });
  return (await engine.runs.wait((await engine.runs.start({ workflow_def_id: id })).id)).context.m;
}

async function fromFile(name, text) {
  writeFileSync(join(folder, name), text);
  return (await readObjectFile(join(folder, name))).n;
}

const input = (text, type) => readFields([`n=${text}`], { properties: { n: { type } } }, "It").n;

/** Each is given a number's digits, and gives what it has made of them. */
const ENTRANCES = {
  async "an HTTP body"(n) {
    const body = `{"workflow_def_id": "any", "inputs": {"n": ${n}}}`;
    const init = { method: "POST", headers: { "content-type": "application/json" }, body };
    const answer = await (await handler(new Request("http://localhost/WorkflowRunStartRoute", init))).json();
    return answer.inputs?.n ?? Promise.reject(new Error(answer.message));
  },
  "an input": (n) => input(n, "integer"),
  "a list as an input": (n) => input(`[${n}]`, "array")[0],
  "a JSON argument": (n) => parseJsonArgument("--value", `[${n}]`)[0],
  "a JSON file": (n) => fromFile("a.json", `{"n": ${n}}`),
  "a YAML file": (n) => fromFile("a.yaml", `n: ${n}`),
  "an import": async (n) =>
    (
      await engine.definitions.import({
        file: `{"name": "a", "nodes": [{"id": "m", "type": "MERGE"}], "output": ${n}}`,
      })
    ).output,
  "a port graph": (n) =>
    importPortGraph(`{"nodes": [{"id": "a", "type": "t", "data": {"nodeParam": {"n": ${n}}}}]}`, {
      taskTypes: { t: "T" },
    }).definition.nodes[0].payload_tpl.n,
  "a template as JSON text": async (n) => (await run({ type: "MERGE", payload_tpl: `{"n": ${n}}` })).n,
  "a fallback": async (n) => (await run({ type: "MERGE", payload_tpl: { n: `%inputs.n ?? ${n}%` } })).n,
  "a condition": async (n) => {
    const { errors } = await engine.definitions.validate({
      name: "a",
      nodes: [{ id: "m", type: "CONDITION", condition_expr: `inputs.n == ${n}` }],
    });
    return errors.length === 0 ? Number(n) : Promise.reject(new Error(errors[0].message));
  },
};

const ids = fc
  .integer({ min: 1, max: 20 })
  .chain((digits) => fc.bigInt(-(10n ** BigInt(digits)), 10n ** BigInt(digits)));

it.each(Object.entries(ENTRANCES))("%s keeps an id's digits, or refuses it with the fix", async (_, enter) => {
  const isKeptOrRefused = async (id) => {
    const entered = (async () => `${await enter(`${id}`)}`)();
    if (`${Number(id)}` === `${id}`) expect(await entered).toBe(`${id}`);
    else await expect(entered).rejects.toThrow(/more digits.*(in quotes|as a string)/);
  };
  await fc.assert(fc.asyncProperty(ids, isKeptOrRefused), { seed: 1, numRuns: 40, examples: [[7310459921837465123n]] });
});
