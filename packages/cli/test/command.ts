import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { WorkflowEngine } from "@fredica/core";
import { SqliteStore } from "@fredica/store-sqlite";
import { onTestFinished } from "vitest";

export const repository = fileURLToPath(new URL("../../..", import.meta.url));
export const binary = join(repository, "packages/cli/bin/fredica.js");
export const sample = join(repository, "examples/sample.mkv");

/** Shared, so that the config file is not compiled afresh for every process. */
const cache = join(repository, "node_modules/.cache/cli-tests");

function watch(child) {
  onTestFinished(() => void child.kill("SIGKILL"));
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) child[name].setEncoding("utf8").on("data", (text) => (output[name] += text));
  // Whether a node is slow enough to be reported as running depends on how busy the machine is.
  const steady = (text) => text.replace(/^\S+: running.*\n/gm, "");
  const ended = once(child, "close").then(([code]) => ({ code, stdout: output.stdout, stderr: steady(output.stderr) }));
  /** Resolves with the match, once the command has printed one. */
  async function printed(pattern, name = "stdout") {
    while (!pattern.test(output[name])) {
      const hasEnded = await Promise.race([once(child[name], "data").then(() => false), ended.then(() => true)]);
      if (hasEnded && !pattern.test(output[name])) throw new Error(`No ${pattern} in ${JSON.stringify(output)}`);
    }
    return pattern.exec(output[name]);
  }
  return { child, ended, printed };
}

/** A user with an empty folder and an empty data folder, who runs the built command. */
export function user() {
  const home = realpathSync(mkdtempSync(join(tmpdir(), "fredica-cli-")));
  onTestFinished(() => rmSync(home, { recursive: true, force: true }));
  const [cwd, data] = [join(home, "work"), join(home, "data")];
  mkdirSync(cwd);

  // No test may download a speech model by accident.
  const own = {
    PATH: process.env.PATH,
    HOME: home,
    XDG_CACHE_HOME: cache,
    FREDICA_DATA_DIR: data,
    HF_HUB_OFFLINE: "1",
  };

  function start(args, { env = {}, program = binary, folder = cwd, stdin = "" } = {}) {
    const child = spawn(process.execPath, [program, ...args], {
      cwd: folder,
      env: { ...own, ...env },
    });
    child.stdin.on("error", () => {}).end(stdin);
    return watch(child);
  }

  /** The command on a terminal of its own, which `script` provides. What it shows arrives as stdout. */
  function startOnTerminal(args) {
    const words = [process.execPath, binary, ...args];
    const line = `stty rows 24 cols 100; exec ${words.map((word) => `'${word}'`).join(" ")}`;
    const env = { ...own, TERM: "xterm" };
    const scriptArgs =
      process.platform === "darwin" ? ["-q", "/dev/null", "sh", "-c", line] : ["-qec", line, "/dev/null"];
    return watch(spawn("script", scriptArgs, { cwd, env }));
  }

  const fredica = (args, options) => start(args, options).ended;
  return {
    home,
    cwd,
    data,
    start,
    startOnTerminal,
    fredica,
    run: (args, options) => fredica(["run", ...args], options),
    /** The JSON that a command prints. */
    json: async (args, options) => JSON.parse((await fredica([...args, "--json"], options)).stdout),
    /** Gives the folder the config file with the tests' own task types. */
    configure: () => copyFileSync(join(repository, "packages/cli/test/test.config.ts"), join(cwd, "fredica.config.ts")),
    /** What the SEND task has sent from this folder. */
    sent: () =>
      existsSync(join(cwd, "sent.txt")) ? readFileSync(join(cwd, "sent.txt"), "utf8").trim().split("\n") : [],
    write(name, content) {
      const path = join(cwd, name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, typeof content === "string" || Buffer.isBuffer(content) ? content : JSON.stringify(content));
      return path;
    },
    async inDatabase(read) {
      const engine = new WorkflowEngine({ store: new SqliteStore({ path: join(data, "fredica.db") }), concurrency: 0 });
      await engine.start();
      return read(engine).finally(() => engine.stop());
    },
  };
}

/** A workflow whose output is `template`. */
export function echo(template, fields = {}) {
  return {
    name: "Echo",
    nodes: [{ id: "echo", type: "MERGE", payload_tpl: { value: template } }],
    output: "%context.echo.value%",
    ...fields,
  };
}

export function oneTask(task_type, payload_tpl, fields = {}) {
  return { name: "One task", nodes: [{ id: "task", type: "TASK", task_type, payload_tpl }], ...fields };
}

export const task = (id, task_type, payload_tpl, more = {}) => ({ id, type: "TASK", task_type, payload_tpl, ...more });

/** A workflow of these nodes, each after the one before. */
export function chain(nodes, fields = {}) {
  const edges = nodes.slice(1).map((node, index) => ({
    source_node_id: nodes[index].id,
    target_node_id: node.id,
    ...(nodes[index].type === "CONDITION" && { condition_key: "true" }),
  }));
  return { name: "Chain", nodes, edges, ...fields };
}

/** Drafts, asks, and sends the name of its folder if the answer is yes. */
export const withApproval = chain([
  task("draft", "WHERE", {}),
  {
    id: "review",
    type: "WAIT",
    payload_tpl: { question: "Send it?" },
    signal_schema: {
      type: "object",
      required: ["approved"],
      properties: { approved: { type: "boolean" }, copies: { type: "integer", minimum: 1 } },
    },
  },
  { id: "ok", type: "CONDITION", condition_expr: "ctx.review.approved" },
  task("send", "SEND", { text: "%context.review.copies ?? 1% from %paths.cwd%" }),
]);

/** A server on loopback, which stands in for a model or a video site. */
export async function serve(handler) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => {
    server.close().closeAllConnections();
  });
  return { server, url: `http://127.0.0.1:${server.address().port}` };
}

export function answerChat(response, content) {
  response.setHeader("content-type", "text/event-stream");
  const chunk = { choices: [{ index: 0, delta: { content }, finish_reason: "stop" }] };
  response.end(`data: ${JSON.stringify(chunk)}\n\ndata: [DONE]\n\n`);
}
