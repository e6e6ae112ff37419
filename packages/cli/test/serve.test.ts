import { once } from "node:events";
import { request } from "node:http";
import { createClient } from "@fredica/http/client";
import { expect, it } from "vitest";
import { serve, user, withApproval } from "./command";

async function startServer(me, options) {
  const server = me.start(["serve", "--port", "0", "--json"], options);
  const [line] = await server.printed(/.*\n/);
  return { ...server, ...JSON.parse(line) };
}

/** `fetch` would not send a Host of our choosing. */
async function ask(url, headers = {}, method = "GET") {
  const [response] = await once(request(url, { method, headers, agent: false }).end(), "response");
  return response.resume();
}

it("lets in only the token's holder, under its own name and from its own pages", async () => {
  const env = { FREDICA_MODEL: "tiny", FREDICA_MODEL_URL: (await serve(() => {})).url };
  const { url, link, token, child, ended } = await startServer(user(), { env });
  const { port, hostname } = new URL(url);
  expect(hostname).toBe("127.0.0.1");
  const { statusCode, headers } = await ask(link.replace("/?", "//other.test/runs?tab=1&"));
  expect([statusCode, headers.location]).toEqual([303, "/other.test/runs?tab=1"]);
  expect(headers["set-cookie"][0]).toMatch(/; HttpOnly; SameSite=Strict$/);

  const [cookie] = headers["set-cookie"][0].split(";");
  const api = `${url}/api/WorkflowDefListRoute`;
  const cases = [
    [200, api, { cookie }],
    [200, api, { authorization: `Bearer ${token}` }],
    [200, api, { cookie, host: `localhost:${port}`, origin: `http://localhost:${port}` }],
    [404, `${url}/WorkflowDefListRoute`, { cookie }],
    [401, api, {}],
    [401, `${url}/`, {}],
    [401, `${url}/?token=wrong`, {}],
    [401, api, { authorization: `Bearer ${token}x` }],
    [403, api, { cookie, host: `rebound.test:${port}` }],
    [403, link, { host: "rebound.test" }],
    [403, api, { cookie, origin: "https://other.test" }],
    [403, api, { cookie, origin: "http://127.0.0.1:1" }],
    [403, api, { cookie, origin: "null" }, "POST"],
    [403, api, { cookie, "sec-fetch-site": "same-site", "sec-fetch-dest": "iframe" }],
  ];
  const answers = await Promise.all(cases.map(async ([, ...rest]) => [(await ask(...rest)).statusCode, ...rest]));
  expect(answers).toEqual(cases);
  const stale = await fetch(api, { headers: { cookie: `${cookie}x` } });
  expect([stale.status, (await stale.json()).message]).toEqual([401, expect.stringContaining("was restarted")]);
  const settings = await fetch(`${url}/studio/settings`, { headers: { cookie } });
  expect(await settings.json()).toMatchObject({ has_chat_model: true });

  child.kill("SIGINT");
  const { code, stderr } = await ended;
  expect([code, stderr.includes(token)]).toEqual([0, false]);
});

it("refuses the pipeline a link to this machine, which a public link could also lead to", async () => {
  let requests = 0;
  const site = await serve((_, response) => response.end(`${++requests}`));
  const { url, token } = await startServer(user());
  const { runs } = createClient({ baseUrl: `${url}/api`, headers: { authorization: `Bearer ${token}` } });
  const { id } = await runs.start({ workflow_def_id: "sys_video_pipeline", inputs: { source: `${site.url}/a.mp4` } });
  const { error } = await runs.wait(id);
  expect([error.message, requests]).toEqual([expect.stringContaining("on this machine or a private network"), 0]);
});

it("carries a command's run on in the command's folder when it is approved or resumed over HTTP", async () => {
  const me = user();
  me.configure();
  const FREDICA_TOKEN = "a-token-of-my-own-choosing";
  const [{ url }, { id }] = await Promise.all([
    startServer(me, { folder: me.home, env: { FREDICA_TOKEN } }),
    me.json(["run", me.write("ask.json", withApproval)]),
  ]);
  const { runs } = createClient({ baseUrl: `${url}/api`, headers: { authorization: `Bearer ${FREDICA_TOKEN}` } });
  await runs.cancel(id);
  const { id: run_id } = await runs.resume(id);
  await runs.wait(run_id, { until: "waiting" });
  await runs.signal({ run_id, node_id: "review", value: { approved: true } });
  expect((await runs.wait(run_id)).status).toBe("completed");
  expect(me.sent()).toEqual([`1 from ${me.cwd}`]);
});

it("refuses a port in use, an open address with no name, and a weak token", async () => {
  const { fredica } = user();
  const { port } = new URL((await serve(() => {})).url);
  const outcomes = await Promise.all([
    fredica(["serve", "--port", port]),
    fredica(["serve", "--port", "0", "--host", "0.0.0.0"]),
    fredica(["serve", "--port", "0"], { env: { FREDICA_TOKEN: "secret" } }),
  ]);
  expect(outcomes).toEqual(
    ["is in use", "--public-url", "FREDICA_TOKEN"].map((text) => ({
      code: 2,
      stdout: "",
      stderr: expect.stringContaining(text),
    })),
  );
});
