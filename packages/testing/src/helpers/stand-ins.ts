import type { Executor, Json, TaskContext } from "@fredica/core";

/** A task's result, or a function that stands in for its executor's `run`. */
export type TaskMock = Json | Executor["run"];

export interface TaskCall {
  readonly type: string;
  readonly nodeId: string;
  readonly attempt: number;
  readonly payload: unknown;
}

/** What an earlier attempt left of the task's `task.once` effects. */
export interface EarlierEffects {
  /** By key: effects that were confirmed, which give their receipt and are not done again. */
  receipts?: Readonly<Record<string, Json>>;
  /** The keys of effects that were begun and never confirmed. */
  uncertain?: readonly string[];
}

/**
 * An executor may be a class's instance, whose methods a spread would lose. A literal keeps any mistyped field, so that
 * the engine refuses it here as it would in production.
 */
function replacingRun(executor: Omit<Executor, "run">, run: Executor["run"]): Executor {
  const { type, description, effects, input, output } = executor;
  const [validate, dryRun] = [executor.validate?.bind(executor), executor.dryRun?.bind(executor)];
  const literal = Object.getPrototypeOf(executor) === Object.prototype && executor;
  return { ...literal, type, description, effects, input, output, validate, dryRun, run };
}

export function withMocks(executors: readonly Executor[], mocks: Readonly<Record<string, TaskMock>>): Executor[] {
  const mocked = Object.entries(mocks).map(([type, mock]) =>
    replacingRun(
      executors.find((real) => real.type === type) ?? { type },
      typeof mock === "function" ? mock : () => mock,
    ),
  );
  return [...executors.filter(({ type }) => !Object.hasOwn(mocks, type)), ...mocked];
}

export function recording(executor: Executor, calls: TaskCall[]): Executor {
  return replacingRun(executor, (payload, task) => {
    calls.push({ type: executor.type, nodeId: task.nodeId, attempt: task.attempt, payload: cloneOf(payload) });
    return executor.run(payload, task);
  });
}

/** Puts the effects on record through the engine's own ledger, before the first attempt's code runs. */
export function afterEffects(executor: Executor, { receipts = {}, uncertain = [] }: EarlierEffects): Executor {
  const cutOff = new Error("It was cut off.");
  const record = async (task: TaskContext): Promise<void> => {
    for (const [key, receipt] of Object.entries(receipts)) await task.once(key, () => receipt);
    for (const key of uncertain) {
      await task.once(key, () => Promise.reject(cutOff)).catch((error) => error === cutOff || Promise.reject(error));
    }
  };
  return replacingRun(executor, async (payload, task) => {
    if (task.attempt === 1) await record(task);
    return executor.run(payload, task);
  });
}

/** A schema's transform may put anything in a payload, and not all of that can be cloned. */
function cloneOf(payload: unknown): unknown {
  try {
    return structuredClone(payload);
  } catch {
    return payload;
  }
}
