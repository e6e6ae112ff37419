import fc from "fast-check";
import { expect, test } from "vitest";
import { echoing, refusal, startServer } from "./server";

const list = (length, write) => Array.from({ length }, (_, index) => write(index)).join();
const start = (value) => `{"workflow_def_id":"echo","inputs":{"v":${value}}}`;

test.each([
  ["objects", start(`["",${list(2000, () => "{}")},":"]`)],
  ["lists", start(`[${list(2000, () => "[]")}]`)],
  ["different names", start(`{${list(200, (index) => `"k${index}" :1`)}}`)],
  ["objects in JSON text", start(JSON.stringify(`[${list(2000, () => "{}")}]`))],
])("a body of too many %s is refused", async (_, body) => {
  const { post } = await startServer({ maxBodyParts: 1500 });
  expect(await refusal(post("WorkflowRunStartRoute", body))).toEqual([413, "body_too_large"]);
});

test("text, numbers and rows with the same names count for little", async () => {
  const { engine, post } = await startServer({ maxBodyParts: 1500 });
  await engine.definitions.create(echoing());
  const body = start(`["${"12:30 ".repeat(5000)}",${list(5000, String)},${list(400, () => '{"a":1,"b":2}')}]`);
  expect((await post("WorkflowRunStartRoute", body)).status).toBe(200);
});

test("an answer does not grow with the number of a request's mistakes", async () => {
  const { post, get } = await startServer();
  const { paths, components } = await (await get("openapi.json")).json();
  const fields = Object.keys(paths).flatMap((path) => {
    const schema = components.schemas[`${path.slice(1, -"Route".length)}Request`];
    return Object.keys(schema?.properties ?? {}).map((name) => [path.slice(1), name]);
  });
  const wrong = [
    `[${list(10_000, () => "{}")}]`,
    `[${list(10_000, String)}]`,
    `{${list(10_000, (at) => `"k ${at}":[]`)}}`,
  ];
  const isBrief = async ([route, name], value, isSpread) => {
    const body = isSpread && value.startsWith("{") ? value : `{"${name}":${value}}`;
    const response = await post(route, body);
    expect(response.status).toBeLessThan(500);
    expect((await response.text()).length).toBeLessThan(500_000);
  };
  const examples = [
    [["WorkflowRunResumeRoute", "settle"], wrong[0], false],
    [["WorkflowDefValidateRoute", "edges"], wrong[0], false],
    [["WorkflowRunStartRoute", "inputs"], wrong[2], true],
    [["LlmModelSaveRoute", "capabilities"], wrong[1], false],
    [["LlmModelSaveRoute", "headers"], wrong[2], false],
  ];
  const property = fc.asyncProperty(fc.constantFrom(...fields), fc.constantFrom(...wrong), fc.boolean(), isBrief);
  await fc.assert(property, { seed: 1, numRuns: 300, examples, endOnFailure: true });
});

test.each([
  [{ order: 7310459921837465123n }, /order is a BigInt. Give it as text/],
  [{ sizes: new Map([["a", 1]]) }, /sizes is of the class Map/],
])("the client refuses what JSON would lose", async (inputs, message) => {
  const { client } = await startServer();
  await expect(client.runs.start({ workflow_def_id: "echo", inputs })).rejects.toThrow(message);
});
