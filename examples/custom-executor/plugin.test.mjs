import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { runExecutor, runWorkflow } from "@fredica/testing";
import fc from "fast-check";
import { payOut, payoutExecutors, splitAmount } from "./plugin.mjs";

const workflow = JSON.parse(readFileSync(new URL("workflow.json", import.meta.url), "utf8"));
const forAll = (...args) => fc.assert(fc.asyncProperty(...args), { seed: 1, numRuns: 60 });
const sum = (numbers) => numbers.reduce((total, each) => total + BigInt(each), 0n);

const amounts = fc.oneof(fc.nat(100), fc.maxSafeNat());
const parties = fc
  .array(fc.record({ account: fc.string(), weight: amounts }), { minLength: 1 })
  .filter((list) => list.some(({ weight }) => weight > 0));

test("a split loses no cent, and each share is under a cent from fair", () =>
  forAll(amounts, parties, async (cents, parties) => {
    const { result } = await runExecutor(splitAmount, { cents, parties });
    assert.equal(sum(result.shares.map((share) => share.cents)), BigInt(cents));
    const total = sum(parties.map(({ weight }) => weight));
    for (const [index, { account, weight }] of parties.entries()) {
      const error = BigInt(result.shares[index].cents) * total - BigInt(cents) * BigInt(weight);
      assert.ok(-total < error && error < total);
      assert.equal(result.shares[index].account, account);
    }
  }));

test("weights that are all 0 are refused on saving, and not retried in a run", async () => {
  const payload_tpl = { cents: 1, parties: [{ account: "author", weight: 0 }] };
  const definition = { name: "Nobody", nodes: [{ ...workflow.nodes[0], payload_tpl }] };
  await assert.rejects(runWorkflow(definition, { executors: [splitAmount] }), /weight above 0/);
  const { error, attempts } = await runExecutor(splitAmount, payload_tpl, { max_retries: 3 });
  assert.deepEqual([error.code, attempts], ["no_weight", 1]);
});

/** A bank that fails in these ways, one for each call, and then works. */
function faultyBank(faults = []) {
  const paid = [];
  let calls = 0;
  async function transfer(order) {
    const fault = faults[calls++];
    if (fault === undefined || fault === "answer lost") paid.push(order);
    if (fault) throw Object.assign(new Error(fault), { code: fault });
    return `transfer-${calls}`;
  }
  return { paid, transfer };
}

test("however the bank fails, nobody is paid twice, and only a doubt needs a person", () =>
  forAll(fc.array(fc.constantFrom("busy", "order lost", "answer lost"), { maxLength: 4 }), async (faults) => {
    const bank = faultyBank(faults);
    const { error } = await runExecutor(payOut(bank), { account: "author", cents: 5 }, { max_retries: 5 });
    const doubt = faults.find((fault) => fault !== "busy");
    assert.equal(bank.paid.length, doubt === "order lost" ? 0 : 1);
    assert.equal(error?.code, doubt && "effect_uncertain");
  }));

test("the workflow pays out exactly what it was given, and nothing in a dry run", () =>
  forAll(amounts, fc.boolean(), async (cents, dry_run) => {
    const bank = faultyBank();
    const run = await runWorkflow(workflow, { executors: payoutExecutors({ bank }), inputs: { cents }, dry_run });
    assert.equal(run.status, "completed");
    assert.equal(sum(bank.paid.map((order) => order.cents)), dry_run ? 0n : BigInt(cents));
  }));
