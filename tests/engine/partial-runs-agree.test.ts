import fc from "fast-check";
import { expect, test } from "vitest";
import { echo, flow, merge, slot, task, when } from "./support/flows";
import { boot, statuses } from "./support/harness";

// FUZZ_SCALE=100 FUZZ_SEED=7 makes a longer and different search.
const parameters = { numRuns: 60 * Number(process.env.FUZZ_SCALE ?? 1), seed: Number(process.env.FUZZ_SEED ?? 1) };

const each = { for_each: "%inputs.xs%" };
const inner = { input_mapping: "%inputs%" };
const NODES = {
  task: (id, reads) => task(id, "FLAKY", reads),
  broken: (id) => task(id, "BROKEN"),
  yes: (id) => when(id, "true"),
  no: (id) => when(id, "false"),
  merge: (id, reads) => merge(id, reads),
  items: (id, reads) => task(id, "FLAKY", reads, { ...each, max_parallel: 1 }),
  slot: (id) => slot(id, "child", inner),
  slots: (id) => slot(id, "child", { ...inner, ...each }),
};
const child = flow(
  [task("a", "FLAKY"), when("c", "false"), echo("no"), task("b", "BROKEN"), task("h", "FLAKY", {}, each)],
  "a>c c:true>no c:false>b b!>h",
  { id: "child", output: "%context%" },
);

const sketch = fc.record({
  kind: fc.constantFrom("task", ...Object.keys(NODES)),
  join: fc.constantFrom("any", "any", "all"),
  edges: fc.array(fc.tuple(fc.nat(3), fc.boolean()), { maxLength: 3 }),
});

/** Only a broken node has on_error edges, and it always has one, so a whole run with no flaky task completes. */
function definitionOf(sketches) {
  const wiring = [];
  const nodes = sketches.flatMap(({ kind, join, edges }, n) => {
    const reads = {};
    for (const [back, flag] of n === 0 ? [] : edges) {
      const from = n - 1 - (back % n);
      const mark = { yes: `:${flag}`, no: `:${flag}`, broken: flag ? "!" : "" }[sketches[from].kind] ?? "";
      wiring.push(`n${from}${mark}>n${n}`);
      reads[`n${from}`] = `%context.n${from} ?? null%`;
    }
    if (kind === "broken") wiring.push(`n${n}!>h${n}`);
    return [{ ...NODES[kind](`n${n}`, reads), join }, ...(kind === "broken" ? [merge(`h${n}`)] : [])];
  });
  return flow(nodes, wiring.join(" "));
}

const outcome = (run) => ({ status: run.status, context: run.context, left: run.total_nodes - run.done_nodes });

test("however a run is cut up by targets, failures and start nodes, it ends as a whole run does", {
  timeout: 3_600_000,
}, async () => {
  let succeeded = [];
  let dice = [];
  const flaky = (payload, { nodeId }) => {
    if (dice.pop()) throw new Error("flaky");
    succeeded.push(nodeId);
    return { nodeId, payload };
  };
  const executors = [
    { type: "FLAKY", run: flaky },
    { type: "BROKEN", run: () => Promise.reject(new Error("broken")) },
  ];
  const { run, resume, rerun, runs, wait } = await boot({ executors, systemDefinitions: [child] });
  const inputs = { xs: [1, 2] };

  const graph = fc.array(sketch, { minLength: 1, maxLength: 8 });
  const property = fc.asyncProperty(
    graph,
    fc.array(fc.nat()),
    fc.array(fc.boolean()),
    async (sketches, picks, failures) => {
      const ids = picks.slice(0, 3).map((pick) => `n${pick % sketches.length}`);
      [succeeded, dice] = [[], []];
      const whole = await run(definitionOf(sketches), { inputs });
      const { workflow_def_id } = whole;
      const billed = succeeded.sort();
      expect(whole.status).toBe("completed");

      [succeeded, dice] = [[], [...failures]];
      let piece = await wait(await runs.start({ workflow_def_id, inputs, target_node_id: ids[0] }));
      for (const target_node_id of ids.slice(1)) piece = await resume(piece, { target_node_id });
      do piece = await resume(piece);
      while (piece.status === "failed" && piece.error.message === "flaky");
      expect(outcome(piece)).toEqual(outcome(whole));
      expect(statuses(piece)).toEqual(statuses(whole));
      expect(succeeded.sort()).toEqual(billed);
      expect(await runs.get(piece.id)).toEqual(piece);

      dice = [];
      for (const start_node_id of ids.filter((id) => id in whole.context)) {
        const fromRun = await rerun(piece, { start_node_id });
        const fromContext = await wait(
          await runs.start({ workflow_def_id, inputs, start_node_id, context: whole.context }),
        );
        for (const again of [fromRun, fromContext, await resume(fromRun), await resume(fromContext)]) {
          expect(outcome(again)).toEqual(outcome(whole));
          expect(await runs.get(again.id)).toEqual(again);
        }
      }
    },
  );
  await fc.assert(property, parameters);
});

test("edits that change no step's work cost a resume in the latest version nothing", {
  timeout: 3_600_000,
}, async () => {
  let [succeeded, dice] = [[], []];
  const flaky = (payload, { nodeId }) => {
    if (dice.pop()) throw new Error("flaky");
    succeeded.push(nodeId);
    return payload;
  };
  const executors = [
    { type: "FLAKY", run: flaky },
    { type: "BROKEN", run: () => Promise.reject(new Error("broken")) },
  ];
  const { run, resume, runs, wait, definitions } = await boot({ executors });
  await definitions.create(child);
  const inputs = { xs: [1, 2] };
  async function reword(id) {
    const { nodes, version } = await definitions.get(id);
    const reworded = JSON.parse(JSON.stringify(nodes).replaceAll("?? null%", "?? inputs.absent ?? null%"));
    const changed = reworded.reverse().map((node) => ({ ...node, label: `Version ${version}` }));
    await definitions.update({ id, expected_version: version, nodes: changed });
  }

  const graph = fc.array(sketch, { minLength: 1, maxLength: 8 });
  const property = fc.asyncProperty(graph, fc.array(fc.boolean(), { maxLength: 6 }), async (sketches, failures) => {
    [succeeded, dice] = [[], []];
    const whole = await run(definitionOf(sketches), { inputs });
    const { workflow_def_id } = whole;
    const billed = succeeded.sort();

    [succeeded, dice] = [[], [...failures]];
    let piece = await wait(await runs.start({ workflow_def_id, inputs }));
    do {
      await Promise.all([workflow_def_id, "child"].map(reword));
      piece = await resume(piece, { version: "latest" });
    } while (piece.status === "failed" && piece.error.message === "flaky");
    expect(outcome(piece)).toEqual(outcome(whole));
    expect(succeeded.sort()).toEqual(billed);
    expect(await runs.get(piece.id)).toEqual(piece);
  });
  await fc.assert(property, parameters);
});
