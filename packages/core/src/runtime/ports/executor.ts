import type { StandardSchemaV1 } from "@standard-schema/spec";
import type { RunDefinitions } from "../../model/definition";
import type { Json } from "../../model/json";
import type { Effects, OutputHint, PayloadProblem, TaskDisplay } from "../../model/task-type";

/** What the function that `task.once` calls can say of its effect. */
export interface Effect {
  /** Call it before throwing, when the effect is known not to have happened, so that a retry may do it. */
  didNotHappen(): void;
}

/** What an executor knows of its attempt, and how it reports on it. */
export interface TaskContext {
  readonly runId: string;
  /** The node's full path, such as `slot[3].inner`. */
  readonly nodeId: string;
  /** The run's tenant, or null outside `forTenant`. */
  readonly tenantId: string | null;
  /** Counts from 1. */
  readonly attempt: number;
  /** Aborts on cancel, timeout, a lost lease and `engine.stop()`. */
  readonly signal: AbortSignal;
  /** The same across attempts and resumes, and safe in an HTTP header. */
  readonly idempotencyKey: string;
  /** Reports a fraction from 0 to 1. Live only, and throttled. */
  progress(fraction: number, text?: string): void;
  /** Stores a line as a `node.log` event. */
  log(message: string): void;
  /** Streams a JSON value to listeners. Live only; values that come close together share an event. */
  emit(data: unknown): void;
  /** Adds to the node's and the run's `usage`, such as `{ input_tokens: 120 }`. It counts even if the attempt fails. */
  recordUsage(amounts: Readonly<Record<string, number>>): void;
  /**
   * Does an outside effect at most once for this node and key, across retries and resumes, and gives its receipt as JSON
   * keeps it. If an earlier call began and never returned, this throws `effect_uncertain` until a person settles it.
   */
  once<Receipt>(key: string, perform: (effect: Effect) => Receipt | Promise<Receipt>): Promise<Receipt>;
  /** Reads a secret, which is from then on masked in all that the attempt leaves. Only this reads a name with a "/". */
  secret(name: string): Promise<string | undefined>;
  /**
   * A text or a JSON value without the secrets that the attempt has read, or the parts of them that look like a key. A result
   * loses only whole secrets, so call this before you cut a text, and on what a service or a model may have cut.
   */
  mask<Value>(value: Value): Value;
  /** The run's workflow and its sub-workflows, in the versions that the run pinned. */
  definitions(): Promise<RunDefinitions>;
  /**
   * The paths of the run's "once" tasks that lost an attempt to a crash, a stop or a cancel, also in the runs that it
   * resumes. What they do outside may have happened twice.
   */
  cutShort(): Promise<string[]>;
}

type Schema = StandardSchemaV1 | undefined;

/** With no `input` schema nothing is known of the payload, as with `JSON.parse`. */
// biome-ignore lint/suspicious/noExplicitAny: lets an executor with no schema read its payload, or annotate it
type Payload<Input extends Schema> = Input extends StandardSchemaV1 ? StandardSchemaV1.InferOutput<Input> : any;
type Result<Output extends Schema> = Output extends StandardSchemaV1 ? StandardSchemaV1.InferInput<Output> : unknown;

export interface Executor<Input extends Schema = Schema, Output extends Schema = Schema> extends TaskDisplay {
  /** The name that nodes give as `task_type`. */
  readonly type: string;
  /** Default "once": after a crash the task is not repeated unless the node allows a retry. */
  readonly effects?: Effects;
  /** A zod schema, or any Standard Schema. It checks and types the payload, and gives the input ports. */
  readonly input?: Input;
  /** Checks and types the result, and gives the output ports. */
  readonly output?: Output;
  /** In place of `output`, where the payload holds the result's JSON Schema. Editors complete its fields. */
  readonly outputHint?: OutputHint;
  /** Finds mistakes in a node's `payload_tpl` when a workflow is saved. Its strings may still hold placeholders. */
  validate?(payloadTemplate: Json): readonly PayloadProblem[];
  run(payload: Payload<Input>, task: TaskContext): Result<Output> | Promise<Result<Output>>;
  /** Stands in for `run` in a dry run, and must change nothing outside. Without it the result is a sample of `output`. */
  dryRun?(payload: Payload<Input>, task: TaskContext): Result<Output> | Promise<Result<Output>>;
}

type DeepReadonly<Value> = Value extends Date ? Value : { readonly [Key in keyof Value]: DeepReadonly<Value[Key]> };

/** Declares a task type. The types of `run`'s payload and result come from `input` and `output`. */
export function defineExecutor<
  Input extends Schema = undefined,
  Output extends Schema = undefined,
  // Without its own `const` parameter, a returned "long" would widen to string before `Output` is known.
  const Returned extends DeepReadonly<Result<Output>> | Result<Output> = Result<Output>,
  const Rehearsed extends DeepReadonly<Result<Output>> | Result<Output> = Result<Output>,
>(
  executor: Omit<Executor<Input, Output>, "run" | "dryRun"> & {
    run(payload: Payload<Input>, task: TaskContext): Returned | Promise<Returned>;
    dryRun?(payload: Payload<Input>, task: TaskContext): Rehearsed | Promise<Rehearsed>;
  },
): Executor<Input, Output> {
  return executor as Executor<Input, Output>;
}
