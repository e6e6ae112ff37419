import { applyUpdate, Networks } from "@fredica/network";
import { expect, onTestFinished, test } from "vitest";
import { createHandler, toNodeListener } from "../src";
import { createClient } from "../src/client";
import { collect, flow, listen, startEngine, task } from "./server";

const NETWORK = {
  id: "net",
  name: "Net",
  expected_version: 0,
  entries: [{ id: "in", workflow_def_id: "echo", target_id: "a" }],
  points: [{ id: "a", workflow_def_id: "gate" }],
  links: [{ id: "out", workflow_def_id: "echo", source_id: "a", target_id: "in" }],
};

async function serveNetworks(authorize = () => true) {
  const { engine, gate } = await startEngine();
  const networks = new Networks({ engine });
  await networks.start();
  onTestFinished(() => networks.stop());
  const { origin, server } = await listen(toNodeListener(createHandler({ engine, networks, authorize })));
  const clientOf = (user) => createClient({ baseUrl: origin, headers: { user } });
  const client = clientOf("ada");
  await client.definitions.create({ ...flow("echo", task("t", "ECHO", "%inputs%")), output: "%context.t%" });
  await client.definitions.create({ ...flow("gate", task("t", "GATE")), output: "%context.t%" });
  return { client, clientOf, gate, origin, server };
}

test("a network is saved, checked, run, followed across a broken connection, and deleted", async () => {
  const { client, gate, server } = await serveNetworks();
  const { networks } = client;
  const saved = await networks.save(NETWORK);
  expect([await networks.get("net"), (await networks.list({ limit: 1 })).items[0].name]).toEqual([saved, "Net"]);
  expect((await networks.validate(saved)).entries).toEqual([{ id: "in", can_start: true }]);

  const { id } = await networks.runs.start({ network_id: "net", inputs: { n: 1 } });
  let followed = await networks.runs.get(id);
  for await (const update of networks.runs.updates(id)) {
    followed = applyUpdate(followed, update);
    if (followed.step_count !== 2 || !followed.steps[1].run_id) continue;
    server.closeAllConnections();
    gate.resolve({ n: 2 });
  }
  expect(followed).toMatchObject({ status: "completed", outputs: [{ n: 2 }] });
  expect([await networks.runs.wait(id), await networks.runs.get(id)]).toEqual([followed, followed]);
  expect((await networks.runs.list({ network_id: "net" })).items).toMatchObject([{ id, output_count: 1 }]);

  expect(await networks.runs.prune({ older_than_ms: 60_000 })).toEqual({ deleted: 0 });
  await networks.runs.delete(id);
  await networks.delete("net", { expected_version: 1 });
  await expect(collect(networks.runs.updates(id))).rejects.toMatchObject({ code: "network_run_not_found" });
});

test("refusals have their statuses, and a run can be stopped and resumed", async () => {
  const { client, origin, gate } = await serveNetworks();
  await client.networks.save(NETWORK);
  const { id } = await client.networks.runs.start({ network_id: "net", inputs: { n: 1 } });
  const post = async (route, body) => {
    const headers = { "content-type": "application/json" };
    const response = await fetch(`${origin}/${route}`, { method: "POST", headers, body: JSON.stringify(body) });
    return [response.status, (await response.json()).error];
  };
  expect(await post("NetworkRunStartRoute", { network_id: "net" })).toEqual([409, "network_run_in_progress"]);
  expect(await post("NetworkDeleteRoute", { id: "nope" })).toEqual([404, "network_not_found"]);
  expect(await post("NetworkSaveRoute", NETWORK)).toEqual([409, "version_conflict"]);
  expect((await client.networks.runs.stop(id)).status).toBe("stopped");
  await client.networks.runs.resume(id);
  expect(await post("NetworkRunResumeRoute", { id })).toEqual([409, "run_not_ended"]);
  gate.resolve({ n: 2 });
  expect(await client.networks.runs.wait(id)).toMatchObject({ status: "completed", outputs: [{ n: 2 }] });
  const { paths } = await (await fetch(`${origin}/openapi.json`)).json();
  expect(Object.keys(paths).filter((path) => path.includes("Network"))).toHaveLength(14);
});

test("each call is authorized, and confined to its tenant", async () => {
  const asked = [];
  const { client, clientOf } = await serveNetworks((request, action, { call, id }) => {
    asked.push(`${action} ${call} ${id}`);
    return { tenant: request.headers.get("user") };
  });
  await client.networks.save(NETWORK);
  const { id } = await client.networks.runs.start({ network_id: "net", inputs: { n: 1 } });
  expect(asked.slice(-2)).toEqual(["write networks.save net", "execute networks.runs.start net"]);
  const { networks } = clientOf("bob");
  await expect(networks.get("net")).rejects.toMatchObject({ code: "network_not_found" });
  await expect(networks.runs.stop(id)).rejects.toMatchObject({ code: "network_run_not_found" });
});
