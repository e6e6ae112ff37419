// Start-and-wait over HTTP, against a bare Hono app that gets the same two requests and sends the same bytes back.
// Each server is a process of its own, and they take turns. Usage: node scripts/run.mjs bench/http.mjs [server...]
import { fork } from "node:child_process";
import { once } from "node:events";
import { Agent, request } from "node:http";
import { createClient } from "@fredica/http/client";
import { figure, inBench, median, printTable, range } from "./measure.mjs";

const CALLERS = 32;
const ROUNDS = 3;
const ROUND_MS = 1500;
const SERVERS =
  process.argv.length > 2 ? ["bare", ...process.argv.slice(2)] : ["bare", "hono-sqlite", "node-sqlite", "hono-memory"];
const START = { workflow_def_id: "greeting", inputs: { name: "Ada" } };

/** The lightest caller that Node has, so that the server is what gets measured. */
function plainCaller(port) {
  const agent = new Agent({ keepAlive: true });
  const send = (path, body) =>
    new Promise((resolve, reject) => {
      const post = body && { method: "POST", headers: { "content-type": "application/json" } };
      const onResponse = (response) => {
        const chunks = [];
        response.on("data", (chunk) => chunks.push(chunk)).on("end", () => resolve(JSON.parse(Buffer.concat(chunks))));
      };
      request({ host: "127.0.0.1", port, path, agent, ...post }, onResponse)
        .on("error", reject)
        .end(body);
    });
  return async () =>
    send(`/api/WorkflowRunWaitRoute?id=${(await send("/api/WorkflowRunStartRoute", JSON.stringify(START))).id}`);
}

function typedCaller(port) {
  const { runs } = createClient({ baseUrl: `http://127.0.0.1:${port}/api` });
  return async () => runs.wait((await runs.start(START)).id);
}

async function round({ child }, startAndWait) {
  const cpuMicroseconds = async () => child.send("cpu") && (await once(child, "message"))[0];
  const cpuBefore = await cpuMicroseconds();
  const began = performance.now();
  let runs = 0;
  const caller = async () => {
    for (; performance.now() - began < ROUND_MS; runs++) {
      const run = await startAndWait();
      if (run.context?.greet.text !== "Hello, Ada") throw new Error(`A wrong answer: ${JSON.stringify(run)}`);
    }
  };
  await Promise.all(range(CALLERS).map(caller));
  return { rate: (1000 * runs) / (performance.now() - began), cpu: ((await cpuMicroseconds()) - cpuBefore) / runs };
}

const servers = [];
for (const name of SERVERS) {
  const child = fork(inBench("http-server.mjs"), [name]);
  child.on("exit", (code) => code && process.exit(code));
  servers.push({ name, child, port: (await once(child, "message"))[0] });
}

const rows = [];
for (const [label, callerFor] of [
  ["node:http", plainCaller],
  ["typed client", typedCaller],
]) {
  const rounds = servers.map(() => []);
  // The first two turns warm up.
  for (const _ of range(ROUNDS + 2)) {
    for (const [at, server] of servers.entries()) rounds[at].push(await round(server, callerFor(server.port)));
  }
  const typical = (at, key) => median(rounds[at].slice(2).map((each) => each[key]));
  for (const [at, { name }] of servers.entries()) {
    const rate = typical(at, "rate");
    rows.push([label, name, ...[rate, rate / typical(0, "rate"), typical(at, "cpu")].map(figure)]);
  }
}
for (const { child } of servers) child.disconnect();
printTable(["Caller", "Server", "Runs/s", "Of bare Hono's", "Server CPU µs/run"], rows);
