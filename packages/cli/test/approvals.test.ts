import { expect, it } from "vitest";
import { chain, task, user, withApproval } from "./command";

function asker(workflow = withApproval) {
  const me = user();
  me.configure();
  me.write("ask.json", workflow);
  return me;
}

it("leaves a run waiting in a pipe, and carries it on in its own folder when it is approved", async () => {
  const me = asker();
  const left = await me.run(["ask.json"]);
  expect(left).toMatchObject({ code: 4, stdout: "", stderr: expect.stringContaining("question: Send it?") });
  const approve = left.stderr.match(/To approve: fredica (.*)/)[1].split(" ");
  const elsewhere = { folder: me.home };

  const wrong = await me.fredica([...approve, "-i", "copies=0"], elsewhere);
  expect(wrong).toMatchObject({ code: 2, stderr: expect.stringContaining("copies") });
  const both = await Promise.all([1, 2].map(() => me.fredica([...approve, "-i", "copies=2"], elsewhere)));
  expect(both.map(({ code }) => code).sort()).toEqual([0, 2]);
  expect(both.find(({ code }) => code === 0).stderr).toMatch(/^review: done.*\nok: done.*\nsend: done.*\nCompleted/);
  expect(me.sent()).toEqual([`2 from ${me.cwd}`]);
});

it("with --wait, stays until someone else answers, and does the rest itself", async () => {
  const me = asker(chain([withApproval.nodes[1], task("after", "WHERE", {})]));
  const waiting = me.start(["run", "ask.json", "--wait", "--json"]);
  await waiting.printed(/waits for an answer/, "stderr");
  expect((await me.fredica(["runs", "approve", "last"])).code).toBe(0);
  const { context } = JSON.parse((await waiting.ended).stdout);
  expect(context).toMatchObject({ review: { approved: true }, after: { pid: waiting.child.pid } });
});

it("runs nothing after a rejection that the workflow does not read", async () => {
  const me = asker(chain([withApproval.nodes[1], task("after", "WHERE", {})]));
  await me.run(["ask.json"]);
  const { code, stdout } = await me.fredica(["runs", "approve", "last", "--reject", "--json"]);
  expect([code, JSON.parse(stdout)]).toMatchObject([1, { error: { code: "approval_rejected" }, done_nodes: 0 }]);
});

it("keeps an open approval through a kill", async () => {
  const me = asker();
  const waiting = me.start(["run", "ask.json", "--wait"]);
  await waiting.printed(/waits for an answer/, "stderr");
  waiting.child.kill("SIGKILL");
  await waiting.ended;
  expect((await me.json(["runs", "approve", "last"])).status).toBe("completed");
  expect(me.sent()).toHaveLength(1);
});

it("names the approval among several, and sends no refusal that the workflow could not read", async () => {
  const me = asker({
    name: "Two",
    nodes: [{ id: "each", type: "SUB_WORKFLOW", sub_def_id: "one.json", for_each: [1, 2] }],
  });
  me.write("one.json", chain([{ id: "go", type: "WAIT" }], { output: "%context.go%" }));
  await me.run(["ask.json"]);
  const approve = (...more) => me.json(["runs", "approve", "last", ...more]);
  expect((await approve()).error.message).toContain('"each[0].go", "each[1].go"');
  expect((await approve("each[0].go", "--reject")).error.message).toContain("Cancel the run");
  expect((await approve("each[0].go", "--value", "7")).status).toBe("waiting");
  expect((await approve()).context.each).toEqual([7, { approved: true }]);
});

it("shows progress and asks on a terminal", async () => {
  const me = asker(chain([task("slow", "HOLD", { until: "go" }), ...withApproval.nodes.slice(1)]));
  const { child, printed, ended } = me.startOnTerminal(["run", "ask.json"]);
  await printed(/━.*50% Halfway/);
  me.write("go", "");
  const answers = [
    [/Approve\?/, "y"],
    [/copies \(integer; optional\)/, "many"],
    [/must be a whole number.*Approve\?/s, "y"],
    [/must be a whole number.*copies \(/s, "3"],
  ];
  for (const [question, answer] of answers) {
    await printed(question);
    child.stdin.write(`${answer}\r`);
  }
  expect((await ended).code).toBe(0);
  expect(me.sent()).toEqual([`3 from ${me.cwd}`]);
});
