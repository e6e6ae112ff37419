import { expect, test } from "vitest";
import {
  dropsReceipts,
  faulty,
  garblesResults,
  hidesAgenda,
  ignoresRenewals,
  withholdsNews,
} from "../../test/faulty-stores";
import { storeConformance } from "./suite";

const sortsAsJavaScript = faulty((db) => ({
  listDocuments: async (...args) => (await db.listDocuments(...args)).sort((a, b) => (a.id < b.id ? -1 : 1)),
}));
const ignoresTenants = faulty((db) => ({ listRuns: (query) => db.listRuns({ ...query, tenant_id: undefined }) }));
const givesWrongVersions = faulty((db) => ({
  transact: (known, decide, contested) =>
    db.transact(known, (news) =>
      decide(
        news,
        contested?.map(() => 1),
      ),
    ),
}));

test.each([
  ["runs", garblesResults],
  ["transactions", withholdsNews],
  ["transactions", givesWrongVersions],
  ["connections", dropsReceipts],
  ["listing", ignoresTenants],
  ["agenda", hidesAgenda],
  ["documents", sortsAsJavaScript],
  ["leases", ignoresRenewals],
  ["values", garblesResults],
])("the checks of %s fail a store that has a fault there", async (topic, createStore) => {
  const runAll = async () => {
    for (const check of storeConformance(createStore)) if (check.topic === topic) await check.run();
  };
  await expect(runAll()).rejects.toMatchObject({ code: "ERR_ASSERTION" });
});
