import { copyFileSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { answerChat, chain, echo, oneTask, sample, serve, task, user } from "./command";

describe("output and exit codes", () => {
  it("erases its redrawn rows, and never what an executor printed", async () => {
    const me = user();
    me.write(
      "fredica.config.mjs",
      `import { existsSync } from "node:fs";
      async function run() {
        while (!existsSync("go")) await new Promise((resolve) => setTimeout(resolve, 10));
        console.log("A line");
        process.stderr.write("Half a line");
      }
      export default { executors: [{ type: "PRINT", effects: "none", run }] };`,
    );
    const { printed, ended } = me.startOnTerminal(["run", me.write("a.json", oneTask("PRINT", {}))]);
    await printed(/[⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏]/);
    me.write("go", "");
    expect((await ended).stdout).toContain("\u001b[1A\u001b[JA line\r\nHalf a line\r\n");
  });

  it("keeps results on stdout and progress on stderr", async () => {
    const { write, run } = user();
    const { code, stdout, stderr } = await run([write("a.json", echo("问候\r\n%inputs.who%")), "-i", "who=a=世界"]);
    expect({ code, stdout }).toEqual({ code: 0, stdout: "问候\r\na=世界\n" });
    expect(stderr).toMatch(/^echo: done \d+\.\ds\nCompleted in \d+\.\ds\.\n$/);
  });

  it("gives a failed run, or a refusal, as JSON", async () => {
    const { write, run } = user();
    const failed = await run([write("a.json", oneTask("PROBE_MEDIA", { input_path: "gone.mkv" })), "--json"]);
    expect([failed.code, JSON.parse(failed.stdout).error.code]).toEqual([1, "file_not_found"]);
    const refused = await run(["gone.yaml", "--json"]);
    expect([refused.code, JSON.parse(refused.stdout).error.code]).toEqual([2, "file_unreadable"]);
  });

  it("exits with 3 for a broken database", async () => {
    const { write, run } = user();
    write("../data/fredica.db", "This is no database, but it is long enough to be taken for one.");
    const { code, stderr } = await run([write("a.json", echo("x"))]);
    expect(code).toBe(3);
    expect(stderr).toMatch(/^error: Cannot open .*fredica\.db.*\n$/);
  });

  it("lets no escape sequence through", async () => {
    const { write, run } = user();
    const nasty = "\x1b]0;title\x07\x9b2J\u202e";
    const file = write("a.json", echo("%inputs.text%"));
    const outcomes = await Promise.all([
      run([file, "-i", `text=${nasty}`, "--json"]),
      run([file, "-i", `text=${nasty}`]),
      run([file, `--${nasty}`]),
      run([write(`${nasty}.yaml`, `name: a\nnodes: []\n"${nasty}": 1`)]),
      run([write("b.json", oneTask("PROBE_MEDIA", { input_path: nasty }))]),
    ]);
    expect(JSON.parse(outcomes[0].stdout).output).toBe(nasty);
    for (const { stdout, stderr } of outcomes) {
      expect(stdout + stderr).toContain("]0;title");
      expect(stdout + stderr).not.toMatch(/[^\P{Cc}\n]|\u202e/u);
    }
  });

  it("names each failed item once", async () => {
    const { write, run } = user();
    const nodes = [{ ...oneTask("PROBE_MEDIA", { input_path: "%item%" }).nodes[0], for_each: ["a.mkv", "b.mkv"] }];
    const { stderr } = await run([write("a.json", { name: "Loop", nodes })]);
    expect(stderr).toMatch(/^task\[1\]: failed: .*b\.mkv.*\nerror: task\[0\] failed: .*a\.mkv.*\n$/);
  });

  it("loads from CommonJS", async () => {
    const { write, start, configure } = user();
    configure();
    const entry = JSON.stringify(createRequire(import.meta.url).resolve("../dist/index.cjs"));
    const program = write("host.cjs", `require(${entry}).main(process.argv.slice(2))`);
    expect((await start(["run", write("a.json", echo("hi"))], { program }).ended).stdout).toBe("hi\n");
  });
});

describe("inputs", () => {
  const properties = { zip: { type: "string" }, count: { type: "integer", minimum: 1 }, level: { default: 2 } };
  const workflow = echo("%inputs%", { input_schema: { properties } });

  it("takes them from a file too, and has the engine check them", async () => {
    const { write, run, json } = user();
    const args = [write("a.json", workflow), "--input-file", write("inputs.yaml", "zip: '007'\ncount: 0")];
    expect(await run(args)).toEqual({ code: 2, stdout: "", stderr: expect.stringContaining("count") });
    expect((await json(["run", ...args, "-i", "count=2"])).output).toEqual({ zip: "007", count: 2, level: 2 });
  });
});

describe("what a workflow may reach", () => {
  it("uses a file outside the folder only if the user names it", async () => {
    const { write, run, home } = user();
    copyFileSync(sample, join(home, "outside.mkv"));
    const input_schema = { properties: { file: { type: "string", default: "../outside.mkv" }, separator: {} } };
    const file = write("a.json", oneTask("PROBE_MEDIA", { input_path: "%inputs.file%" }, { input_schema }));
    const refused = await run([file, "-i", "separator=/"]);
    expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining("--allow-path") });
    expect((await run([file, "-i", "file=~/outside.mkv"])).stdout).toContain("has_subtitle: true");
  });

  it("keeps the database and its key from workflows", async () => {
    const { write, json } = user();
    const nodes = ["encryption.key", "fredica.db", "output/a.srt"].map((name, index) =>
      task(`n${index}`, "MERGE_TRANSCRIPTION", { chunks: [], output_path: `%paths.data%/${name}`, overwrite: true }),
    );
    const run = await json(["run", write("a.json", { name: "Writes", nodes })]);
    expect(run.nodes.map(({ error }) => error?.code)).toEqual(["path_outside_roots", "path_outside_roots", undefined]);
  });

  it("downloads from a host only if the user names it", async () => {
    const { write, run } = user();
    let requests = 0;
    const { url } = await serve((_, response) => {
      requests++;
      response.setHeader("content-type", "video/x-matroska").end(readFileSync(sample));
    });
    const payload = { url: `%inputs.url ?? "${url}/a.mkv"%`, output_path: "a.mp4" };
    const file = write("a.json", oneTask("DOWNLOAD_VIDEO", payload));
    expect(await run([file])).toMatchObject({ code: 1, stderr: expect.stringContaining("--allow-host") });
    expect(requests).toBe(0);
    expect(await run([file, "-i", `url=${url}/a.mkv`])).toMatchObject({ code: 0 });
  });

  it("sends the model's key and a secret, and prints neither", async () => {
    const { write, run } = user();
    let seen = {};
    const { url } = await serve(async (request, response) => {
      seen = { key: request.headers.authorization, ...JSON.parse(await text(request)) };
      answerChat(response, "I got open-sesame");
    });
    const env = {
      FREDICA_MODEL: "tiny",
      FREDICA_MODEL_URL: url,
      FREDICA_MODEL_KEY: "sk-test-key",
      FREDICA_SECRET_MAGIC_WORD: "open-sesame",
    };
    const file = write("a.json", oneTask("LLM_CALL", { user_prompt: "%secrets.magic-word%" }));
    expect((await run([file], { env })).stdout).toContain("I got ***");
    expect(seen).toMatchObject({ key: "Bearer sk-test-key", model: "tiny", messages: [{ content: "open-sesame" }] });
    const prying = await run([write("b.json", oneTask("LLM_CALL", { user_prompt: "%secrets.HOME%" }))], { env });
    expect(prying).toMatchObject({ code: 1, stderr: expect.stringContaining("FREDICA_SECRET_") });
  });

  it("transcribes with a service or pocketsphinx if asked, and otherwise needs Whisper", async () => {
    const { write, run } = user();
    const { url } = await serve(async (request, response) => {
      await text(request);
      response.end(JSON.stringify({ text: "from the service" }));
    });
    const file = write("a.json", oneTask("TRANSCRIBE_CHUNK", { input_path: "%inputs.file%" }));
    const args = [file, "-i", `file=${sample}`];
    expect((await run(args, { env: { FREDICA_TRANSCRIBER_URL: url } })).stdout).toContain("from the service");
    expect((await run(args, { env: { FREDICA_TRANSCRIBER: "pocketsphinx" } })).stdout).toContain("video");
    const { code, stderr } = await run(args);
    expect(code).toBe(1);
    expect(stderr.replace(/\s+/g, " ")).toMatch(
      /openai\/whisper-small \(969 MB\) is not on this machine.*FREDICA_TRANSCRIBER_URL/,
    );
  });
});

describe("partial and dry runs", () => {
  const report = chain(
    [
      task("draft", "WHERE", { topic: "%inputs.topic%" }),
      task("send", "SEND", { text: "%context.draft.topic% %run.business_date%" }),
    ],
    { guarded: true },
  );

  it("rehearses a guarded workflow, and sends only when told to", async () => {
    const me = user();
    me.configure();
    const args = [me.write("report.json", report), "-i", "topic=Tea", "--date", "2027-02-28"];
    expect(await me.run(args)).toMatchObject({ code: 2, stderr: expect.stringMatching(/--dry-run.*--execute/) });
    const mocks = ["--mock-file", me.write("mocks.yaml", "draft: { topic: Mock }"), "--mock", 'send={"id":5}'];
    const { nodes } = parse((await me.run([...args, "--dry-run", ...mocks])).stdout);
    expect(nodes.send).toEqual({ payload: { text: "Mock 2027-02-28" }, result: { id: 5 }, result_is: "mocked" });
    expect((await me.run([...args, "--execute", "--to", "draft"])).code).toBe(0);
    expect(me.sent()).toEqual([]);

    const rest = await me.json(["run", "report.json", "--execute", "--from", "send"]);
    expect(rest.nodes.map(({ inherited }) => inherited)).toEqual([true, false]);
    expect(me.sent()).toEqual(["Tea 2027-02-28"]);
  });

  it("shows what an approval would ask", async () => {
    const { write, run } = user();
    const file = write("a.json", chain([{ id: "review", type: "WAIT", payload_tpl: { about: "%inputs.topic%" } }]));
    const { stdout } = await run([file, "-i", "topic=Tea", "--dry-run", "--mock", "review=true"]);
    expect(parse(stdout).nodes.review.payload).toEqual({ about: "Tea" });
  });

  it("has a person settle an effect that may have happened", async () => {
    const me = user();
    me.configure();
    const file = me.write(
      "a.json",
      chain([task("send", "SEND", { text: "one" }), task("more", "SEND", { text: "two" })]),
    );
    const env = { HANG_UP: "1" };
    const commandAfter = (words, { stderr }) => stderr.match(new RegExp(`${words}: +fredica (.*)`))[1].split(" ");
    const first = await me.run([file], { env });
    const second = await me.fredica([...commandAfter("If it did", first), "--receipt", '{"id":9}'], { env });
    const { context } = await me.json(commandAfter("If it did not", second));
    expect(context).toEqual({ send: { id: 9 }, more: { id: 1 } });
    expect(me.sent()).toEqual(["one", "two", "two"]);
  });
});

it("resumes a file's run with the file as it is now, and finds runs by their inputs", async () => {
  const me = user();
  const json = async (...args) => JSON.parse((await me.start(["runs", ...args, "--json"]).ended).stdout);
  const failed = JSON.parse(
    (await me.run([me.write("a.json", echo("%inputs.woh%")), "-i", "who=Ada", "--json"])).stdout,
  );
  me.write("a.json", echo("%inputs.who%"));
  expect((await json("resume", "last", "--latest")).error.message).toContain("--latest <file>");
  const resumed = await json("resume", "last", "--latest", "a.json");
  expect(resumed).toMatchObject({ status: "completed", output: "Ada", from_run_id: failed.id });
  const { items } = await json("list", "--search", "ada", "--status", "failed", "--since", "2020-01-01");
  expect(items).toMatchObject([{ input_preview: { who: "Ada" }, next_run_id: resumed.id }]);
});
