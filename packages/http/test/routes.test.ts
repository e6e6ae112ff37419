import { readFile } from "node:fs/promises";
import { compileJsonSchema, FredicaError } from "@fredica/core";
import { expect, test } from "vitest";
import { z } from "zod";
import { createHandler } from "../src";
import { createClient, createRemote } from "../src/client";
import { engineRoutes } from "../src/routes/engine-routes";
import { modelRoutes } from "../src/routes/model-routes";
import { isWrite } from "../src/routes/route";
import { collect, echoing, flow, startServer, task } from "./server";

const routes = { ...engineRoutes, ...modelRoutes };

/** Uses every call once, as a user would. */
async function useEverything({ definitions, runs, schedules, secrets, models, taskTypes, account }) {
  expect(await account()).toEqual({ id: expect.any(String) });
  expect((await taskTypes()).map(({ type }) => type)).toContain("ECHO");

  const asking = flow("ask", task("a", "ECHO"), { id: "ok", type: "WAIT" });
  expect(await definitions.validate(flow("bad", task("a", "NOPE")))).toMatchObject({
    errors: [{ code: "unknown_task_type" }],
  });
  await definitions.create({ ...asking, description: "First" });
  await definitions.update({ id: "ask", expected_version: 1, description: null });
  expect((await definitions.get("ask", { version: 1 })).description).toBe("First");
  expect((await definitions.diff({ id: "ask", from_version: 1, to_version: 2 })).fields).toMatchObject([
    { before: "First" },
  ]);
  await definitions.restore({ id: "ask", version: 1, expected_version: 2 });
  const newest = await definitions.versions("ask", { limit: 2 });
  expect((await definitions.versions("ask", { cursor: newest.next_cursor })).items).toMatchObject([{ version: 1 }]);
  const copy = await definitions.import({ file: await definitions.export("ask"), id: "copy" });
  expect(await definitions.delete(copy.id)).toEqual({ referenced_by: [] });
  const fork = await definitions.upgradeFork((await definitions.fork("sys")).id);
  expect((await definitions.list({ source_type: "system_fork" })).items).toMatchObject([{ id: fork.id }]);

  const { id } = await runs.start({ workflow_def_id: "ask" });
  expect((await runs.wait(id, { until: "waiting" })).status).toBe("waiting");
  const resumed = await runs.resume((await runs.cancel(id)).id);
  await runs.wait(resumed.id, { until: "waiting" });
  await runs.signal({ run_id: resumed.id, node_id: "ok", value: "yes" });
  expect((await collect(runs.events(resumed.id))).at(-1).type).toBe("run.completed");
  expect((await runs.node(resumed.id, "ok")).result).toBe("yes");
  expect(await runs.summary(resumed.id)).not.toHaveProperty("context");
  expect((await runs.get(resumed.id)).context.ok).toBe("yes");
  expect((await runs.definitions(id)).definition.version).toBe(3);
  expect((await runs.latest(id)).id).toBe(resumed.id);
  expect((await runs.search({ carried_on: true, created_from: 0.5 })).items).toMatchObject([{ id }]);
  await runs.delete(id);
  expect(await runs.prune({ keep_last: 0 })).toEqual({ deleted: 1 });
  expect((await runs.list()).items).toEqual([]);

  const yearly = { cron: "0 0 1 1 *", timezone: "UTC" };
  expect(await schedules.preview({ ...yearly, after: 0.5, count: 1 })).toEqual([365 * 86_400]);
  const { version } = await schedules.create({ id: "s", workflow_def_id: "sys", ...yearly });
  await schedules.update({ id: "s", expected_version: version, name: "Yearly" });
  expect((await schedules.pause("s")).paused).toBe(true);
  await schedules.resume("s");
  expect((await schedules.stopBackfill("s")).queued_dates).toEqual([]);
  const { run_ids } = await schedules.backfill({ id: "s", from: "2020-01-01", to: "2020-01-01" });
  expect((await schedules.history("s", { limit: 5 })).items).toMatchObject([{ run_id: run_ids[0] }]);
  expect(await schedules.get("s")).toMatchObject({ name: "Yearly", paused: false });
  await schedules.delete("s");
  expect((await schedules.list()).items).toEqual([]);

  await secrets.set("TOKEN", "never-shown-1");
  expect((await secrets.list({ limit: 1 })).items).toMatchObject([{ name: "TOKEN" }]);
  await secrets.rotate();
  await secrets.delete("TOKEN");

  await models.save({
    id: "m",
    model: "gpt",
    provider: "openai",
    api_key: "never-shown-2",
    headers: { "x-key": "never-shown-3" },
  });
  const [model] = (await models.list()).items;
  await expect(models.save({ ...model, base_url: "https://other.example/v1" })).rejects.toMatchObject({
    code: "model_key_required",
  });
  await models.delete("m");
}

test("every call works through the client, as the OpenAPI document describes it, and shows no secret", async () => {
  const { baseUrl, get } = await startServer({ engine: { systemDefinitions: [echoing("sys")] } });
  const { paths, components } = await (await get("openapi.json")).json();
  const exchanges = [];
  const recording = async (url, init) => {
    const response = await fetch(url, init);
    exchanges.push({ url: new URL(url), init, status: response.status, text: await response.clone().text() });
    return response;
  };
  await useEverything(createClient({ baseUrl, fetch: recording }));

  const expectToFit = async (schema, value, subject) => {
    const check = await compileJsonSchema(
      JSON.parse(
        JSON.stringify({ ...schema, $defs: components.schemas }).replaceAll("#/components/schemas/", "#/$defs/"),
      ),
    );
    expect(check(value), subject).toEqual([]);
  };
  const used = new Set();
  for (const { url, init, status, text } of exchanges) {
    const { operationId, parameters, requestBody, responses } = paths[url.pathname.slice(4)][init.method.toLowerCase()];
    if (status < 300) used.add(operationId);
    expect(text).not.toContain("never-shown");
    if (requestBody)
      await expectToFit(requestBody.content["application/json"].schema, JSON.parse(init.body), operationId);
    else expect(parameters.map(({ name }) => name)).toEqual(expect.arrayContaining([...url.searchParams.keys()]));

    for (const [type, { schema }] of Object.entries(responses[status < 300 ? status : "default"].content ?? {})) {
      const values = type === "application/json" ? [text] : text.match(/(?<=^data: ){".*/gm);
      for (const value of values) await expectToFit(schema, JSON.parse(value), operationId);
    }
  }
  expect([...used].sort()).toEqual(Object.keys(routes).sort());
});

test("every write takes a request_id, and every reference in the document leads somewhere", async () => {
  const document = await (await (await startServer()).get("openapi.json")).json();
  const follow = (reference) =>
    reference
      .split("/")
      .slice(1)
      .reduce((part, key) => part?.[key], document);
  for (const { name } of Object.values(routes).filter(isWrite)) {
    const { $ref } = document.paths[`/${name}`].post.requestBody.content["application/json"].schema;
    expect(follow($ref).properties, name).toHaveProperty("request_id");
  }
  for (const [, reference] of JSON.stringify(document).matchAll(/"\$ref":"(.*?)"/g))
    expect(follow(reference), reference).toBeDefined();
});

// openapi-typescript makes a type of such a schema that does not compile.
test("no schema in the document holds itself", async () => {
  const document = await (await (await startServer()).get("openapi.json")).json();
  const visit = (part, within) => {
    for (const [, reference] of JSON.stringify(part).matchAll(/"\$ref":"#\/(.*?)"/g)) {
      expect(within).not.toContain(reference);
      visit(
        reference.split("/").reduce((each, key) => each[key], document),
        [...within, reference],
      );
    }
  };
  visit(document.paths, []);
});

test("a host's own group gets authorization, tenants, errors, a description and a client", async () => {
  const table = {
    "shop.orders.count": {
      name: "OrderCountRoute",
      method: "GET",
      action: "read",
      summary: "Count",
      args: ["city"],
      answer: "Count",
    },
  };
  const shop = {
    routes: table,
    requests: { "shop.orders.count": z.strictObject({ paid: z.boolean().optional() }) },
    answers: { Count: z.object({ city: z.string() }) },
    statuses: { shop_closed: 423 },
    api: ({ tenantId }) => ({
      shop: {
        orders: {
          count(city, { paid }) {
            if (city === "Atlantis") throw new FredicaError("shop_closed", "It is closed.");
            return { city, paid, tenantId };
          },
        },
      },
    }),
  };
  const { engine, baseUrl, get } = await startServer({ groups: [shop], authorize: () => ({ tenant: "acme" }) });
  const { orders } = createRemote(table, { baseUrl }).shop;
  expect(await orders.count("Oslo", { paid: false })).toEqual({ city: "Oslo", paid: false, tenantId: "acme" });
  expect((await get("OrderCountRoute?city=Atlantis")).status).toBe(423);
  const { paths } = await (await get("openapi.json")).json();
  expect(paths["/OrderCountRoute"].get.parameters).toMatchObject([
    { name: "city", required: true },
    { name: "paid", required: false },
  ]);
  expect(() => createHandler({ engine, authorize: () => true, groups: [shop, shop] })).toThrow(
    /Two routes are named OrderCountRoute/,
  );
});

test("the manual lists every route with its call and its action", async () => {
  const manual = await readFile(new URL("../../../docs/http.md", import.meta.url), "utf8");
  for (const [call, { method, name, action }] of Object.entries(routes)) {
    expect(manual).toMatch(new RegExp(`^\\| ${method} \`${name}\` \\| \`${call}\\b.* \\| ${action} \\|`, "m"));
  }
});
