import { MemoryStore } from "@fredica/store-memory";

/** A memory store with some operations replaced. `change` is given the sound connection. */
export function faulty(change) {
  return (now = Date.now) => {
    const store = new MemoryStore({ now });
    return {
      async open(onChange) {
        const db = await store.open(onChange);
        return { ...db, ...change(db) };
      },
    };
  };
}

function rewriting(rewrite) {
  return faulty((db) => ({ transact: (known, decide) => db.transact(known, (news) => decide(news).map(rewrite)) }));
}

const changingRuns = (change) => rewriting((write) => (write.run ? { ...write, run: change(write.run) } : write));

export const withholdsNews = faulty((db) => ({ transact: (_known, decide) => db.transact([], decide) }));

export const keepsOldAgenda = changingRuns((run) => ({ ...run, agenda: run.agenda?.length ? run.agenda : undefined }));

export const hidesAgenda = faulty(() => ({ readAgenda: async () => [] }));

export const dropsReceipts = rewriting((write) => (write.run ? { run: write.run } : write));

export const garblesResults = changingRuns((run) => ({
  ...run,
  events: run.events.map((event) => ({
    ...event,
    output: event.output?.replace(/"value":(?=\d)/, "$&1").concat(" ") ?? null,
  })),
}));

export const ignoresTenants = faulty((db) => ({
  listRuns: (query) => db.listRuns({ ...query, tenant_id: undefined }),
}));

/** Asked for the first version of a definition, it gives the second. */
export const mixesUpVersions = faulty((db) => ({
  readDocument: async (collection, id) =>
    (await db.readDocument(collection, id.replace(/@1$/, "@2"))) ?? db.readDocument(collection, id),
}));

export const ignoresRenewals = faulty(() => ({ renewLease: async () => true }));

export const leaksRejections = faulty((db) => ({
  close() {
    void Promise.reject(new Error("Nobody waits for this."));
    return db.close();
  },
}));

export function neverNotifies(now) {
  const store = new MemoryStore({ now });
  return { open: () => store.open(() => {}) };
}
