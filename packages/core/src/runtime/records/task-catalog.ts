import type { StandardJSONSchemaV1 } from "@standard-schema/spec";
import { FredicaError, messageOf } from "../../model/errors";
import type { JsonObject } from "../../model/json";
import { quote } from "../../model/suggest";
import type { CheckableTaskType, TaskType } from "../../model/task-type";
import type { Executor } from "../ports/executor";
import { writeOne } from "../ports/guarded-store";
import type { Settings } from "../ports/settings";
import type { StoreConnection, StoredLease } from "../ports/store";

const COLLECTION = "task_types";

/** An executor as data, with JSON Schemas for its payload and result where its schemas can give them. */
export function describeExecutor(executor: Executor): TaskType {
  const { type, title, description, category, icon, hidden, effects = "once", input, output, outputHint } = executor;
  const [input_schema, output_schema] = [jsonSchemaOf(type, input, "input"), jsonSchemaOf(type, output, "output")];
  return {
    type,
    effects,
    ...(title && { title }),
    ...(description !== undefined && { description }),
    ...(category && { category }),
    ...(icon && { icon }),
    ...(hidden && { hidden }),
    ...(input_schema && { input_schema }),
    ...(output_schema && { output_schema }),
    ...(outputHint && { output_hint: outputHint }),
  };
}

function jsonSchemaOf(type: string, schema: Executor["input"], side: "input" | "output"): JsonObject | undefined {
  const { vendor, jsonSchema: converter }: Partial<StandardJSONSchemaV1.Props> = schema?.["~standard"] ?? {};
  try {
    // Unless told so, zod throws for a field that JSON Schema cannot describe, such as a transform's result.
    return converter?.[side]({ target: "draft-2020-12", libraryOptions: { unrepresentable: "any" } }) as
      | JsonObject
      | undefined;
  } catch (error) {
    // The standard lets a library throw for a sound schema. It then only gives no ports.
    if (vendor !== "zod") return undefined;
    throw new FredicaError(
      "invalid_options",
      `The executor ${quote(type)}: its ${side} schema cannot be read (${messageOf(error)}). Check that each of its fields is a schema: z.string(), and not z.string.`,
    );
  }
}

/** The task types that a lease's process offers to the runs of an owner, or to those that have none. */
export function taskTypesOf({ body }: StoredLease, owner?: string): string[] {
  const lease: { owner?: string; task_types: string[] } = JSON.parse(body);
  return lease.owner === owner ? lease.task_types : [];
}

/**
 * The task types that workflows may use: this process's own, and those of other workers on the store. A worker that is
 * down may be restarting, so its types still count. Only a worker that has never met it, and has no queue, takes them
 * for executors that the host has removed.
 */
export class TaskCatalog {
  private readonly own: Map<string, CheckableTaskType>;
  private readonly countsOnAbsentWorkers: boolean;
  private readonly met = new Set<string>();

  constructor(
    private readonly store: StoreConnection,
    private readonly settings: Settings,
  ) {
    const { executors, concurrency, queue } = settings;
    this.countsOnAbsentWorkers = concurrency === 0 || queue !== undefined;
    this.own = new Map(
      executors.map((executor) => [
        executor.type,
        { ...describeExecutor(executor), validate: executor.validate?.bind(executor) },
      ]),
    );
  }

  /** What this process's lease says of it. */
  get leaseBody(): string {
    const { owner, worksOn } = this.settings;
    return JSON.stringify({ task_types: [...this.own.keys()], owner, is_selective: worksOn && true });
  }

  meet(leases: readonly StoredLease[]): void {
    for (const lease of leases.filter(({ expired }) => !expired)) {
      for (const type of taskTypesOf(lease, this.settings.owner)) this.met.add(type);
    }
  }

  async publish(): Promise<void> {
    for (const [id, taskType] of this.own) {
      const body = JSON.stringify(taskType);
      const stored = await this.store.readDocument(COLLECTION, id);
      if (stored?.body === body) continue;
      // If this is refused, another process has just published the same type.
      await writeOne(this.store, {
        documents: [{ collection: COLLECTION, id, version: (stored?.version ?? 0) + 1, body }],
      });
    }
  }

  /** This process's types, with the others' only if `wanted` has one that it lacks. */
  async covering(wanted: Iterable<string>): Promise<CheckableTaskType[]> {
    for (const type of wanted) if (!this.own.has(type)) return this.all();
    return [...this.own.values()];
  }

  async all(): Promise<CheckableTaskType[]> {
    const published = await this.store.listDocuments(COLLECTION, "", 10_000);
    if (!this.countsOnAbsentWorkers) this.meet(await this.store.listLeases());
    const others = published.filter(({ id }) => !this.own.has(id) && (this.countsOnAbsentWorkers || this.met.has(id)));
    return [...this.own.values(), ...others.map(({ body }): TaskType => JSON.parse(body))];
  }
}
