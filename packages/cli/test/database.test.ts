import { once } from "node:events";
import { expect, it } from "vitest";
import { answerChat, chain, echo, oneTask, serve, task, user, withApproval } from "./command";

const statuses = async ({ runs }) => (await runs.list()).items.map(({ status }) => status);

/** Starts a run, and resolves once it waits for the model's answer. */
async function startAsking({ write, start }, workflow = oneTask("LLM_CALL", { user_prompt: "Hello" })) {
  const { server, url } = await serve(() => {});
  const env = { FREDICA_MODEL: "tiny", FREDICA_MODEL_URL: url };
  const command = start(["run", write("ask.json", workflow)], { env });
  const [, response] = await once(server, "request");
  return { ...command, response };
}

it("keeps one definition for a file, with a version for each change", async () => {
  const { write, run, inDatabase } = user();
  const versions = () =>
    inDatabase(async ({ definitions }) =>
      (await definitions.list({ source_type: "user" })).items.map((d) => d.version),
    );
  const file = write("a.json", echo("one"));
  const together = await Promise.all([run([file]), run(["./a.json"])]);
  expect(together.map(({ stdout }) => stdout)).toEqual(["one\n", "one\n"]);
  expect(await versions()).toEqual([1]);
  write("a.json", echo("two", { output: undefined, draft: true }));
  expect((await run([file])).stdout).toBe("echo:\n  value: two\n");
  expect(await versions()).toEqual([2]);
});

it("never changes a saved workflow by running a file with its id", async () => {
  const { write, run, inDatabase } = user();
  await inDatabase(({ definitions }) => definitions.create(echo("drawn", { id: "mine" })));
  expect((await run([write("a.json", echo("typed", { id: "mine" }))])).stdout).toBe("typed\n");
  expect((await run(["mine"])).stdout).toBe("drawn\n");
});

it.each([
  ["SIGINT", 130],
  ["SIGTERM", 143],
])("cancels the run on %s", async (signal, code) => {
  const me = user();
  const { child, ended, response } = await startAsking(me);
  const hungUp = once(response, "close");
  child.kill(signal);
  expect(await ended).toEqual({
    code,
    stdout: "",
    stderr: expect.stringMatching(/Cancelled\..*\nTo do the rest: fredica runs resume \S+\n$/),
  });
  await hungUp;
  expect(await me.inDatabase(statuses)).toEqual(["cancelled"]);
});

it("cancels a killed command's run, and says so once", async () => {
  const me = user();
  const { child, ended } = await startAsking(me);
  child.kill("SIGKILL");
  await ended;
  const file = me.write("a.json", echo("x"));
  expect((await me.run([file])).stderr).toContain("was killed");
  expect((await me.run([file])).stderr).not.toContain("was killed");
  expect(await me.inDatabase(statuses)).toEqual(["completed", "completed", "cancelled"]);
});

it("leaves a live command's run alone", async () => {
  const me = user();
  const { ended, response } = await startAsking(me);
  expect((await me.run([me.write("a.json", echo("x"))])).code).toBe(0);
  answerChat(response, "Hi");
  expect(await ended).toMatchObject({ code: 0, stdout: expect.stringContaining("Hi") });
});

it("fires no schedule, and takes no task from another program's run", async () => {
  const me = user();
  me.configure();
  const theirs = me.write("theirs.json", oneTask("SEND", { text: "theirs" }));
  await me.fredica(["schedules", "create", theirs, "--cron", "* * * * * *"]);
  await me.run(["theirs", "--detach"]);
  const mine = chain([{ id: "nap", type: "WAIT", delay_ms: 1200 }, task("send", "SEND", { text: "mine" })]);
  expect((await me.run([me.write("mine.json", mine)])).code).toBe(0);
  expect(me.sent()).toEqual(["mine"]);
  expect(await me.inDatabase(statuses)).toEqual(["completed", expect.stringMatching(/pending|running/)]);
});

it("lists, shows, cancels and prunes runs", async () => {
  const me = user();
  me.configure();
  await me.run([me.write("ask.json", withApproval)]);
  await me.run([me.write("a.json", echo("x"))]);
  const table = (await me.fredica(["runs", "list", "--workflow", "ask.json"])).stdout.split("\n");
  expect(table).toEqual([
    expect.stringMatching(/^ID +STATUS/),
    expect.stringMatching(/ waiting +1\/4 .*file:ask-/),
    "",
  ]);
  const [id] = table[1].split(" ");
  expect(await me.fredica(["runs", "show", id])).toMatchObject({
    stdout: expect.stringMatching(/draft +completed.*\nreview +waiting/),
    stderr: expect.stringContaining(`runs approve ${id} review`),
  });
  expect((await me.json(["runs", "show", id, "draft"])).log).toEqual(["Looking around."]);
  expect(await me.json(["runs", "prune", "--keep-last", "0"])).toEqual({ deleted: 1 });
  expect((await me.json(["runs", "cancel", "last"])).status).toBe("cancelled");
  expect(await me.inDatabase(statuses)).toEqual(["cancelled"]);
});
