import type { Store } from "@fredica/core";
import type { Open } from "./check";
import { agenda } from "./topics/agenda";
import { connections, openingTogether } from "./topics/connections";
import { documents } from "./topics/documents";
import { leases } from "./topics/leases";
import { listing } from "./topics/listing";
import { runs } from "./topics/runs";
import { transactions } from "./topics/transactions";
import { values } from "./topics/values";

const TOPICS = { runs, transactions, connections, listing, agenda, documents, leases, values };

export interface ConformanceCheck {
  readonly topic: keyof typeof TOPICS;
  /** The topic, and what the check shows. */
  readonly name: string;
  /** Rejects if the store breaks its contract. */
  run(): Promise<void>;
}

type CreateStore = () => Store | Promise<Store>;

/**
 * The store contract as checks that any test runner can run. `createStore` is called once for each, and must give an
 * empty store that goes by real time.
 *
 * @example
 * for (const { name, run } of storeConformance(() => new MyStore())) test(name, run);
 */
export function storeConformance(createStore: CreateStore): ConformanceCheck[] {
  const onNewStore = (topic: string, shows: string, work: (open: Open) => Promise<void>): ConformanceCheck => ({
    topic: topic as ConformanceCheck["topic"],
    name: `${topic}: ${shows}`,
    run: async () => withConnections(await createStore(), work),
  });
  return [
    ...Object.entries(TOPICS).flatMap(([topic, checks]) =>
      Object.entries(checks).map(([shows, check]) =>
        onNewStore(topic, shows, async (open) => check({ db: await open(), open })),
      ),
    ),
    onNewStore("connections", "several may open a new store together", openingTogether),
  ];
}

/** Closes whatever `work` leaves open, and closes nothing twice. */
async function withConnections(store: Store, work: (open: Open) => Promise<void>): Promise<void> {
  const closers = new Set<() => Promise<void>>();
  try {
    await work(async (onChange = () => {}) => {
      const connection = await store.open(onChange);
      const close = (): Promise<void> => {
        closers.delete(close);
        return connection.close();
      };
      closers.add(close);
      return new Proxy(connection, {
        get: (target, name) => (name === "close" ? close : Reflect.get(target, name)?.bind(target)),
      });
    });
  } finally {
    await Promise.all([...closers].map((close) => close()));
  }
}
