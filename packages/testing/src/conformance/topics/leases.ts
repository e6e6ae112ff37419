import assert from "node:assert/strict";
import type { StoreConnection } from "@fredica/core";
import { type Checks, eventually } from "../check";
import { range } from "../samples";

const HOUR_MS = 3_600_000;

function untilExpired(db: StoreConnection, lease: number): Promise<void> {
  const isExpired = async (): Promise<boolean> => (await db.listLeases()).some((it) => it.id === lease && it.expired);
  return eventually("the lease to be listed as expired", isExpired);
}

async function expiredLease(db: StoreConnection): Promise<number> {
  const lease = await db.acquireLease(1, "brief");
  await untilExpired(db, lease);
  return lease;
}

export const leases: Checks = {
  async "every connection sees a lease with its body"({ db, open }) {
    assert.deepEqual(await db.listLeases(), []);
    const id = await db.acquireLease(HOUR_MS, "worker");
    assert.ok(Number.isSafeInteger(id) && id > 0, "an id is a positive whole number");
    assert.deepEqual(await (await open()).listLeases(), [{ id, body: "worker", expired: false }]);
  },

  async "an id is never used again after a release, a revocation or a restart"({ db, open }) {
    const released = await db.acquireLease(HOUR_MS, "");
    await db.releaseLease(released);
    const revoked = await expiredLease(db);
    await db.revokeExpiredLeases();
    await db.close();
    assert.equal(new Set([released, revoked, await (await open()).acquireLease(HOUR_MS, "")]).size, 3);
  },

  async "connections that ask together get different ids"({ db, open }) {
    const other = await open();
    const ids = await Promise.all(range(20).map((turn) => (turn % 2 ? db : other).acquireLease(HOUR_MS, "")));
    assert.equal(new Set(ids).size, 20);
  },

  async "a lease that has only expired is renewed"({ db }) {
    const id = await expiredLease(db);
    assert.equal(await db.renewLease(id, HOUR_MS), true);
    await db.revokeExpiredLeases();
    assert.deepEqual(await db.listLeases(), [{ id, body: "brief", expired: false }]);
  },

  async "a renewal counts from now, and a duration need not be whole milliseconds"({ db }) {
    const id = await db.acquireLease(HOUR_MS + 0.5, "");
    assert.equal(await db.renewLease(id, 1.5), true);
    await untilExpired(db, id);
  },

  async "revoking ends the expired leases for good, and no other"({ db, open }) {
    const live = await db.acquireLease(HOUR_MS, "live");
    const expired = await expiredLease(db);
    await (await open()).revokeExpiredLeases();
    assert.equal(await db.renewLease(expired, HOUR_MS), false);
    assert.deepEqual(await db.listLeases(), [{ id: live, body: "live", expired: false }]);
  },

  async "releasing ends one lease for good, and may be repeated"({ db }) {
    const [released, kept] = [await db.acquireLease(HOUR_MS, ""), await db.acquireLease(HOUR_MS, "kept")];
    await db.releaseLease(released);
    await db.releaseLease(released);
    assert.equal(await db.renewLease(released, HOUR_MS), false);
    assert.deepEqual(await db.listLeases(), [{ id: kept, body: "kept", expired: false }]);
  },

  async "when a renewal races a revocation, its answer is the truth"({ db, open }) {
    const other = await open();
    for (const round of range(6)) {
      const id = await expiredLease(db);
      // Each is sent first in half of the rounds.
      const early = round % 2 ? other.revokeExpiredLeases() : undefined;
      const [isRenewed] = await Promise.all([db.renewLease(id, HOUR_MS), early ?? other.revokeExpiredLeases()]);
      assert.equal(
        (await db.listLeases()).some((lease) => lease.id === id),
        isRenewed,
      );
    }
  },
};
