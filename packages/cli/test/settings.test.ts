import { chmodSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, it } from "vitest";
import { answerChat, echo, oneTask, serve, user } from "./command";

it("starts a project that runs with nothing installed, and replaces no file", async () => {
  const me = user();
  me.write("workflow.schema.json", "mine");
  expect(await me.json(["init"])).toEqual({
    created: ["fredica.config.ts", "hello.yaml"],
    kept: ["workflow.schema.json"],
  });
  // Node then names each module that it loads.
  const { stdout, stderr } = await me.run(["hello.yaml", "-i", "name=Ada"], { env: { NODE_DEBUG: "esm" } });
  expect(stdout).toMatch(/^Hello, Ada!/);
  const loaded = new Set(
    stderr.match(/(?<=\/)(store-\w+|executors-\w+|queue-\w+|http|studio|jsonc-parser)(?=\/(dist|lib)\/)/g),
  );
  expect([...loaded]).toEqual(["store-sqlite"]);
  expect((await me.fredica(["schema"])).stdout).toContain("Whom to greet.");
});

it("ends with all its output written, although the config file keeps a timer", async () => {
  const me = user();
  me.write("fredica.config.mjs", "setInterval(() => {}, 1000); export default {};");
  const long = "x".repeat(1_000_000);
  expect((await me.run([me.write("a.json", echo(long))])).stdout).toHaveLength(long.length + 1);
});

it("keeps a secret and a model's key encrypted, under a private key that can be changed", async () => {
  const me = user();
  let seen = "";
  const { url } = await serve(async (request, response) => {
    seen = `${request.headers.authorization} ${JSON.parse(await text(request)).messages[0].content}`;
    answerChat(response, seen);
  });
  await Promise.all([
    me.fredica(["secrets", "set", "word"], { stdin: "open-sesame\r\n" }),
    me.fredica(["models", "save", "m", "--model", "tiny", "--url", url, "--key"], { stdin: "sk-test-key\n" }),
  ]);
  const keyFile = join(me.data, "encryption.key");
  expect(statSync(keyFile).mode & 0o777).toBe(0o600);

  const newKey = "n".repeat(32);
  const both = { FREDICA_ENCRYPTION_KEY: `${newKey},${readFileSync(keyFile, "utf8")}` };
  expect(await me.json(["secrets", "rotate"], { env: both })).toEqual({ rotated: 2 });
  const env = { FREDICA_ENCRYPTION_KEY: newKey };
  const file = me.write("a.json", oneTask("LLM_CALL", { user_prompt: "%secrets.word%" }));
  const printed = await Promise.all(
    [
      ["run", file],
      ["secrets", "list"],
      ["models", "list"],
    ].map((args) => me.fredica(args, { env })),
  );
  expect(seen).toBe("Bearer sk-test-key open-sesame");
  expect(printed.map(({ stdout }) => stdout)).toEqual(
    [/Bearer \*\*\* \*\*\*/, /^NAME.*\nword .*\n$/, /m +chat \(default\) +tiny +saved +set/].map((line) =>
      expect.stringMatching(line),
    ),
  );
  const stored = readdirSync(me.data).map((name) => readFileSync(join(me.data, name), "latin1"));
  expect(JSON.stringify([printed, stored])).not.toMatch(/open-sesame|sk-test-key/);

  chmodSync(keyFile, 0o644);
  expect(await me.fredica(["secrets", "list"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("chmod 600"),
  });
});

it("imports, forks and exports workflows, and saves over nothing by accident", async () => {
  const me = user();
  me.write("a/report.json", echo("first"));
  me.write("b/report.json", echo("second"));
  const fork = await me.json([
    "workflows",
    "fork",
    "sys_video_pipeline",
    "--id",
    "mine",
    "--slot",
    "ai_analysis=a/report.json",
  ]);
  expect(fork.nodes.find(({ id }) => id === "ai_analysis").sub_def_id).toBe("report");
  expect((await me.json(["workflows", "import", "b/report.json"])).error.message).toContain("from another file");
  expect((await me.json(["workflows", "import", "b/report.json", "--replace"])).version).toBe(2);

  const other = user();
  other.write("mine.json", (await me.fredica(["workflows", "export", "mine"])).stdout);
  expect((await other.fredica(["workflows", "import", "mine.json"])).stdout).toBe("mine\n");
  const report = await other.inDatabase(({ definitions }) => definitions.get("report"));
  expect(report.nodes[0].payload_tpl).toEqual({ value: "second" });
  expect((await other.fredica(["workflows", "list"])).stdout).toMatch(/\nmine +1 +fork of sys_video_pipeline/);
});

it("keeps a schedule's other fields when one is changed", async () => {
  const me = user();
  const file = me.write(
    "a.json",
    echo("%inputs%", { input_schema: { properties: { a: { type: "integer" }, b: {} } } }),
  );
  const fields = ["--id", "daily", "--timezone", "Asia/Shanghai", "--date-offset", "-1", "-i", "a=1"];
  await me.fredica(["schedules", "create", file, "--cron", "0 7 * * *", ...fields]);
  expect(await me.json(["schedules", "update", "daily", "-i", "b=2"])).toMatchObject({
    cron: "0 7 * * *",
    timezone: "Asia/Shanghai",
    business_date_offset: -1,
    inputs: { a: 1, b: "2" },
  });
  expect((await me.fredica(["schedules", "list"])).stdout).toMatch(/daily +0 7 \* \* \* +\S+ 07:00:00 Asia\/Shanghai/);
  const { run_ids } = await me.json([
    "schedules",
    "backfill",
    "daily",
    "--from",
    "2026-12-30",
    "--to",
    "2026-12-31",
    "--overlap",
    "allow",
  ]);
  expect(run_ids).toHaveLength(2);
  expect((await me.fredica(["workflows", "delete", "a"])).stderr).toContain('"daily" cannot start "a"');
});

it("tells which programs and encoders work", async () => {
  const me = user();
  const statuses = ({ stdout }) =>
    Object.fromEntries(JSON.parse(stdout).items.map(({ name, status }) => [name, status]));
  const healthy = await me.fredica(["doctor", "--json"]);
  expect([healthy.code, statuses(healthy)]).toMatchObject([
    0,
    { database: "ok", "software encoder": "ok", models: "missing", transcriber: "missing" },
  ]);
  me.write("../data/fredica.db", "This is no database, but it is long enough to be taken for one.");
  const sick = await me.fredica(["doctor", "--json"], { env: { PATH: "" } });
  expect([sick.code, statuses(sick)]).toMatchObject([1, { database: "failed", ffmpeg: "failed", "yt-dlp": "missing" }]);
});

it("installs a built-in workflow once, and follows the config file when it changes or goes back", async () => {
  const { write, json } = user();
  const listed = async (name) => {
    write(
      "fredica.config.mjs",
      `export default ${JSON.stringify({ systemDefinitions: [echo("x", { id: "ours", name })] })};`,
    );
    const { items } = await json(["workflows", "list"]);
    return items.filter(({ id }) => id === "ours").map((each) => [each.name, each.version]);
  };
  expect([await listed("First"), await listed("First"), await listed("Second")]).toEqual([
    [["First", 1]],
    [["First", 1]],
    [["Second", 2]],
  ]);
  expect(await listed("First")).toEqual([["First", 1]]);
});
