import type { StoreConnection } from "@fredica/core";
import { isOwned } from "@fredica/core/internal";
import { workersTaskTypes } from "../host/workers";
import type { RunLog } from "./run-log";

const TOPIC = "task:";
const LOOK_EVERY_MS = 5000;

/** Logs each task type that runs wait for and no live worker has, once while that lasts. Gives a function that stops. */
export function watchForStrandedTasks(store: StoreConnection, log: RunLog): () => Promise<void> {
  let told = new Set<string>();
  async function look(): Promise<void> {
    const offered = await workersTaskTypes(store);
    const stranded = (await store.listTopics(TOPIC)).filter(
      (topic) => !isOwned(topic) && !offered.has(topic.slice(TOPIC.length)),
    );
    for (const topic of stranded.filter((each) => !told.has(each))) {
      const [first] = await store.readAgenda(topic, 1);
      if (first) log.note(first.id, `waits for a worker that has the task type ${topic.slice(TOPIC.length)}`);
    }
    told = new Set(stranded);
  }

  const lookOrLog = (): Promise<void> => look().catch((error: unknown) => log.fault(error));
  let looking = lookOrLog();
  const timer = setInterval(() => {
    looking = looking.then(lookOrLog);
  }, LOOK_EVERY_MS);
  return () => {
    clearInterval(timer);
    return looking;
  };
}
