import { FredicaError, messageOf } from "../../model/errors";
import type { Store, StoreConnection, Write } from "./store";

export function engineStopped(): FredicaError {
  return new FredicaError(
    "engine_stopped",
    "The engine has stopped. Its runs are stored, and a new engine carries them on.",
  );
}

function unavailable(cause: unknown): Error {
  if (cause instanceof FredicaError) return cause;
  return new FredicaError("store_unavailable", `The store failed: ${messageOf(cause)}`, {}, { cause });
}

/** Opens a store so that every failure of it is a `FredicaError`, and nothing reaches it once it is closed. */
export async function openGuarded(store: Store, onChange: () => void): Promise<StoreConnection> {
  let isClosed = false;
  const rethrow = (error: unknown): never => {
    throw isClosed ? engineStopped() : unavailable(error);
  };
  const connection = await store.open(onChange).catch(rethrow);
  const guard = <Name extends keyof StoreConnection>(name: Name): StoreConnection[Name] => {
    const operation = connection[name] as (...args: unknown[]) => Promise<never>;
    return async (...args: unknown[]): Promise<never> => {
      if (isClosed) throw engineStopped();
      try {
        return await operation.apply(connection, args);
      } catch (error) {
        return rethrow(error);
      }
    };
  };
  return {
    transact: guard("transact"),
    readRun: guard("readRun"),
    readRunHeads: guard("readRunHeads"),
    listRuns: guard("listRuns"),
    readAgenda: guard("readAgenda"),
    listTopics: guard("listTopics"),
    readDocument: guard("readDocument"),
    listDocuments: guard("listDocuments"),
    acquireLease: guard("acquireLease"),
    renewLease: guard("renewLease"),
    releaseLease: guard("releaseLease"),
    revokeExpiredLeases: guard("revokeExpiredLeases"),
    listLeases: guard("listLeases"),
    ...(connection.broadcast && { broadcast: connection.broadcast.bind(connection) }),
    ...(connection.onBroadcast && { onBroadcast: connection.onBroadcast.bind(connection) }),
    close: (): Promise<void> => {
      isClosed = true;
      return connection.close();
    },
  };
}

/** False if one of its documents has changed meanwhile. */
export async function writeOne(store: StoreConnection, write: Write): Promise<boolean> {
  const [isStored] = await store.transact([], () => [write]);
  return isStored === true;
}
