import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { defineExecutor } from "@fredica/core";
import { expect, test } from "vitest";
import { faulty } from "./support/faulty-store";
import { echo, flow, task } from "./support/flows";
import { boot, expectFailure, onEachStore, refused, scratchFolder, sqliteAt } from "./support/harness";

const [OLD, NEW] = ["o".repeat(32), "n".repeat(32)];

/** An engine, and `read`, which gives what an attempt gets for a name, or the message of its failure. */
async function withReader(boot, options) {
  const seen = [];
  const reader = defineExecutor({
    type: "READ",
    async run({ name }, task) {
      seen.push(await task.secret(name));
      return seen.at(-1);
    },
  });
  const booted = await boot({ ...options, executors: [reader] });
  const read = async (name, { definitions, runs } = booted.engine) => {
    const { id } = await definitions.create(flow([task("r", "READ", { name })]));
    const run = await runs.wait((await runs.start({ workflow_def_id: id })).id);
    return run.error?.message ?? seen.at(-1);
  };
  return { ...booted, secrets: booted.engine.secrets, read };
}

/** Runs `meanwhile` just before the store's next transaction. */
function beforeNextWrite(store, meanwhile) {
  store.intercept = async (name, proceed) => {
    if (name !== "transact") return proceed();
    store.intercept = undefined;
    await meanwhile();
    return proceed();
  };
}

onEachStore((boot, newStore) => {
  test("a stored secret comes before the option, is masked, and is listed by name alone", async () => {
    const { secrets, run, calls } = await withReader(boot, { secretKey: OLD, secrets: { KEY: "from the option" } });
    const use = () => run(flow([echo("a", { key: "%secrets.KEY%" })]));
    const summary = await secrets.set("KEY", "from the store 密\ud800");
    expect((await use()).context.a).toEqual({ key: "***" });
    expect(await secrets.list()).toEqual({
      items: [{ name: "KEY", updated_at: summary.updated_at }],
      next_cursor: null,
    });
    await secrets.delete("KEY");
    await use();
    expect(calls.map(({ payload }) => payload.key)).toEqual(["from the store 密\ud800", "from the option"]);
    expect((await secrets.list()).items).toEqual([]);
    await refused(secrets.delete("KEY"), "secret_not_found", "KEY");
  });

  test("the host and each tenant have only their own", async () => {
    const { engine, secrets, read } = await withReader(boot, { secretKey: OLD });
    const [one, other] = [engine.forTenant("t"), engine.forTenant("t2")];
    await secrets.set("KEY", "the host's");
    await one.secrets.set("KEY", "the tenant's");
    expect([await read("KEY"), await read("KEY", one), await read("KEY", other)]).toEqual([
      "the host's",
      "the tenant's",
      undefined,
    ]);
    expect((await other.secrets.list()).items).toEqual([]);
    expect((await secrets.list()).items).toHaveLength(1);
    await refused(other.secrets.delete("KEY"), "secret_not_found");
  });

  test("after a rotation the new key is enough, and the old one writes nothing", async () => {
    const stale = await withReader(boot, { secretKey: OLD, concurrency: 0 });
    const { store } = stale;
    await Promise.all(Array.from({ length: 120 }, (_, n) => stale.secrets.set(`K${n}`, `value number ${n}`)));
    await stale.engine.forTenant("t").secrets.set("KEY", "the tenant's");
    const before = await stale.secrets.list();
    const rolling = await boot({ store, secretKey: [OLD, NEW], concurrency: 0 });
    const { engine } = await boot({ store, secretKey: [NEW, OLD], concurrency: 0 });
    expect(await engine.secrets.rotate()).toEqual({ rotated: 121 });
    await refused(rolling.engine.secrets.rotate(), "secret_key_wrong", "retired");
    expect(await engine.secrets.list()).toEqual(before);

    await refused(stale.secrets.set("LATE", "under the old key"), "secret_key_wrong", "retired");
    await rolling.engine.secrets.set("LATE", "under the new key");
    const { read } = await withReader(boot, { store, secretKey: `${NEW}\n` });
    expect([await read("K119"), await read("LATE"), await read("KEY", engine.forTenant("t"))]).toEqual([
      "value number 119",
      "under the new key",
      "the tenant's",
    ]);
  });

  test("a rotation undoes no write that crosses it", async () => {
    const shared = newStore();
    const [slowWriter, slowRotator] = [faulty(shared), faulty(shared)];
    const { secrets } = (await boot({ store: slowWriter, secretKey: [OLD, NEW], concurrency: 0 })).engine;
    const rotator = (await boot({ store: slowRotator, secretKey: [NEW, OLD], concurrency: 0 })).engine.secrets;
    const other = (await boot({ store: shared, secretKey: OLD, concurrency: 0 })).engine.secrets;
    await other.set("A", "the first value");
    beforeNextWrite(slowRotator, async () => {
      await other.delete("A");
      await other.set("A", "the second value");
    });
    beforeNextWrite(slowWriter, () => rotator.rotate());
    await secrets.set("B", "sealed before the rotation");

    const { read } = await withReader(boot, { store: shared, secretKey: NEW });
    expect([await read("A"), await read("B")]).toEqual(["the second value", "sealed before the rotation"]);
  });
});

test("a rotation that succeeds amid a deploy means that its first key is enough", async () => {
  const deployed = async (secretKey, store?) => await boot({ store, secretKey, concurrency: 0 });
  const ahead = await deployed([NEW, OLD]);
  const behind = (await deployed([OLD, NEW], ahead.store)).engine;
  await behind.forTenant("t").secrets.rotate();
  expect(await ahead.engine.secrets.rotate()).toEqual({ rotated: 0 });
  await behind.secrets.set("KEY", "set afterwards");
  expect(await (await withReader(boot, { store: ahead.store, secretKey: NEW })).read("KEY")).toBe("set afterwards");

  // The process that is behind rotates first.
  const { engine, store } = await deployed([NEW, OLD]);
  await engine.secrets.set("KEY", "set before");
  await (await deployed([OLD, NEW], store)).engine.secrets.rotate();
  await refused(engine.secrets.rotate(), "secret_key_wrong", "still needed");
  const fresh = "f".repeat(32);
  expect(await (await deployed([fresh, NEW, OLD], store)).engine.secrets.rotate()).toEqual({ rotated: 1 });
  expect(await (await withReader(boot, { store, secretKey: fresh })).read("KEY")).toBe("set before");
});

test("the file holds neither a value nor the key", async () => {
  const folder = scratchFolder();
  const { secrets, read, engine } = await withReader(boot, { store: sqliteAt(join(folder, "db")), secretKey: OLD });
  const first = await secrets.set("KEY", "sk-very-secret", { request_id: "r" });
  expect(await secrets.set("KEY", "sk-very-secret", { request_id: "r" })).toEqual(first);
  await refused(secrets.set("KEY", "sk-another-one", { request_id: "r" }), "idempotency_conflict");
  expect(await read("KEY")).toBe("sk-very-secret");
  await engine.stop();
  const bytes = readdirSync(folder)
    .map((name) => readFileSync(join(folder, name), "latin1"))
    .join();
  expect(["KEY", "sk-very-secret", OLD].map((text) => bytes.includes(text))).toEqual([true, false, false]);
});

test("a row that is copied to another name or tenant does not decrypt", async () => {
  const { engine, secrets, store, read } = await withReader(boot, { secretKey: OLD });
  await secrets.set("KEY", "the host's");
  const connection = await store.open(() => {});
  const [row] = await connection.listDocuments("secrets", "", 1);
  await connection.transact([], () => [{ documents: ["\nCOPY", "t\nKEY"].map((id) => ({ ...row, id })) }]);
  expect(await read("COPY")).toMatch("No key in secretKey decrypts");
  expect(await read("KEY", engine.forTenant("t"))).toMatch("No key in secretKey decrypts");
});

test("a wrong or missing key is named, and the option does not stand in", async () => {
  const { engine, store } = await boot({ secretKey: OLD, concurrency: 0 });
  await engine.secrets.set("KEY", "from the store");
  const keyless = await withReader(boot, { store, secrets: { KEY: "from the option" } });
  expect(await keyless.read("KEY")).toMatch("option secretKey");
  await refused(keyless.secrets.set("KEY", "long enough"), "secret_key_missing");
  await keyless.engine.stop();

  const { secrets, read } = await withReader(boot, { store, secretKey: NEW });
  expect(await read("KEY")).toMatch('No key in secretKey decrypts the secret "KEY"');
  const { details } = await refused(secrets.rotate(), "secret_key_wrong", "KEY");
  expect(details.secrets).toEqual([{ tenant_id: null, name: "KEY" }]);
  await secrets.set("KEY", "set again");
  expect([await read("KEY"), await secrets.rotate()]).toEqual(["set again", { rotated: 0 }]);
});

test('a name with "/" is for executors only', async () => {
  const { secrets, read, run } = await withReader(boot, { secretKey: OLD });
  await secrets.set("llm/model", "sk-model-key");
  expect(await read("llm/model")).toBe("sk-model-key");
  expectFailure(await run(flow([echo("a", '%secrets["llm/model"]%')])), "a", "template_unresolved");
});

test("a refusal never quotes the value", async () => {
  const { secrets } = (await boot({ secretKey: OLD })).engine;
  for (const [value, cause] of [
    ["tiny", "8 characters"],
    [12345678901, "string"],
    ["tiny".repeat(20_000), "at most"],
    [undefined, "string"],
  ]) {
    const { message, details } = await refused(secrets.set("KEY", value), "invalid_request", cause);
    expect(message + JSON.stringify(details)).not.toMatch(/tiny|12345/);
  }
  await refused(secrets.set("", "long enough"), "invalid_request", "name");
});

test("a set that is sent again is recognised after the first key has changed", async () => {
  const { engine, store } = await boot({ secretKey: [OLD, NEW] });
  const first = await engine.secrets.set("KEY", "the first value", { request_id: "r" });
  await engine.secrets.set("KEY", "a later value");
  const { secrets, read } = await withReader(boot, { store, secretKey: [NEW, OLD] });
  expect(await secrets.set("KEY", "the first value", { request_id: "r" })).toEqual(first);
  await refused(secrets.set("KEY", "another value", { request_id: "r" }), "idempotency_conflict");
  expect(await read("KEY")).toBe("a later value");
});
