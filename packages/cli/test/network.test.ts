import { join } from "node:path";
import { expect, test } from "vitest";
import { serveModel } from "../../network/test/scripted-model";
import { repository, user } from "./command";

const EXAMPLE = join(repository, "examples/writer-and-critic/network.json");

function networkUser(env = {}) {
  const person = user();
  const begin = (...args) => person.start(["networks", ...args], { env });
  const networks = (...args) => begin(...args).ended;
  const json = async (...args) => JSON.parse((await networks(...args, "--json")).stdout);
  return { ...person, begin, networks, json };
}

const PASS = "name: Pass\nnodes: [{ id: m, type: MERGE, payload_tpl: '%inputs%' }]\noutput: '%context.m%'\n";
const line = (point, link = "target_id: in") => `name: Line
entries: [{ id: in, workflow_def_id: pass.yaml, target_id: a }]
points: [{ id: a, workflow_def_id: ${point} }]
links:
  - { id: out, workflow_def_id: pass.yaml, source_id: a, ${link} }
`;

test("runs the example to its acceptance, then lists, shows, exports and deletes", async () => {
  const model = await serveModel(2);
  const { networks, json } = networkUser(model.env);
  const { code, stdout, stderr } = await networks("run", EXAMPLE, "--input", "topic=tides");
  expect([code, stderr]).toEqual([0, expect.stringContaining("Completed: 11 steps")]);
  expect(stdout).toMatch(/accepted: false.*accepted: true.*Draft 2 on tides/s);
  expect((await json("runs")).items).toMatchObject([{ status: "completed", output_count: 2 }]);
  expect((await networks("show", "last")).stdout).toMatch(/^\d+ +9 +link report +completed .* reply 2$/m);
  expect((await json("import", EXAMPLE)).version).toBe(1);

  const elsewhere = networkUser(model.env);
  elsewhere.write("copy.json", (await networks("export", "writer-and-critic")).stdout);
  expect((await elsewhere.json("run", "copy.json", "-i", "topic=moss")).outputs[1].draft).toBe("Draft 2 on moss");

  expect((await networks("delete", "writer-and-critic")).code).toBe(0);
  expect([(await json("list")).items, await json("prune", "--older-than", "0s")]).toEqual([[], { deleted: 1 }]);
});

test("points at the line of each mistake, and names the flag for a limit", async () => {
  const { networks, write } = networkUser();
  write("pass.yaml", PASS);
  write("needy.yaml", `${PASS}input_schema: { properties: { network_outputs: { type: string } } }`);
  write("broken.yaml", line("needy.yaml", "target_id: inn"));
  write("typo.yaml", line("pass.yaml", "target: in"));
  write("loop.yaml", line("pass.yaml", "target_id: a"));
  const [broken, typo] = await Promise.all([networks("validate", "broken.yaml"), networks("run", "typo.yaml")]);
  expect([broken.code, typo.code]).toEqual([2, 2]);
  expect(broken.stderr).toMatch(
    /broken.yaml:3:\d+: error: The point "a" gets the replies.*:5:\d+: .*Did you mean "in"/s,
  );
  expect(typo.stderr).toMatch(/typo.yaml:5:\d+: .*Did you mean "target_id"/);
  const loop = await networks("run", "loop.yaml", "-i", "n=1", "--max-element-steps", "3");
  expect([loop.code, loop.stderr]).toEqual([1, expect.stringMatching(/more than 3 times.*--max-element-steps\./)]);
});

test("leaves a run at an approval, and resumes it once that is answered", async () => {
  const { networks, json, write, start } = networkUser();
  write("pass.yaml", PASS);
  write(
    "ask.yaml",
    "name: Ask\nnodes: [{ id: ok, type: WAIT, payload_tpl: { ask: 'Send it?' } }]\noutput: '%context.ok%'\n",
  );
  write("net.yaml", line("ask.yaml"));
  const left = await networks("run", "net.yaml", "-i", "n=1");
  expect([left.code, left.stderr]).toEqual([4, expect.stringMatching(/Send it\?.*networks resume/s)]);
  expect((await networks("run", "net.yaml")).stderr).toMatch(/networks stop .*a run in progress/s);
  await start(/fredica (runs approve \S+ ok)/.exec(left.stderr)[1].split(" ")).ended;
  expect(await json("resume", "last")).toMatchObject({ status: "completed", outputs: [{ approved: true }] });
});

test("Ctrl-C stops a run, as does another command, and no other run's task is taken", async () => {
  let onCall = () => {};
  const model = await serveModel(2, () => new Promise(() => onCall()));
  const { begin, networks, write, run, inDatabase } = networkUser(model.env);
  const nodes = [{ id: "ask", type: "TASK", task_type: "LLM_CALL", payload_tpl: { user_prompt: "Topic: other" } }];
  const other = (await run([write("other.json", { name: "Other", nodes }), "--detach"])).stdout.trim();
  for (const [halt, code] of [
    [(child) => child.kill("SIGINT"), 130],
    [() => networks("stop", "last"), 1],
  ]) {
    const { child, ended } = begin("run", EXAMPLE, "-i", "topic=tides");
    onCall = () => halt(child);
    expect(await ended).toMatchObject({ code, stderr: expect.stringContaining("Stopped.") });
  }
  expect((await inDatabase((engine) => engine.runs.get(other))).status).toBe("pending");
});

test("after kill -9, resume goes on from the step that was in flight", async () => {
  let onCall = (_name) => {};
  const model = await serveModel(2, (name) => onCall(name));
  const { begin, json, write } = networkUser(model.env);
  write("fredica.config.mjs", "export default { leaseMs: 1000 };");
  const { child, ended } = begin("run", EXAMPLE, "-i", "topic=tides");
  onCall = (name) => name === "writer 2" && child.kill("SIGKILL") && ended;
  await ended;
  expect(await json("resume", "last")).toMatchObject({ status: "completed", step_count: 11, output_count: 2 });
  expect(model.calls).toEqual(["writer 1", "critic 1", "writer 2", "writer 2", "critic 2"]);
});

test("resume goes on with a run that failed, and repeats no step", async () => {
  const model = await serveModel(2);
  const { networks, json } = networkUser(model.env);
  const failed = await networks("run", EXAMPLE, "-i", "topic=tides", "--max-steps", "6");
  expect([failed.code, failed.stderr]).toEqual([1, expect.stringContaining("networks resume")]);
  expect(await json("resume", "last")).toMatchObject({ status: "completed", step_count: 11, output_count: 2 });
  expect(model.calls).toEqual(["writer 1", "critic 1", "writer 2", "critic 2"]);
});
