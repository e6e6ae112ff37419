import * as z from "zod";
import { FredicaError } from "../../model/errors";
import type { TaskType } from "../../model/task-type";
import { type EngineEvents, EventHub, type Listener } from "../commit/event-hub";
import { engineStopped } from "../ports/guarded-store";
import type { Settings } from "../ports/settings";
import { checkId, checkRequest } from "../records/request-checks";
import { accountIdIn } from "./account";
import { Definitions } from "./definitions/definitions";
import { Documents } from "./documents";
import { type EngineOptions, settle } from "./options";
import { Runs } from "./runs/runs";
import { Schedules } from "./schedules/schedules";
import { Secrets } from "./secrets";
import { type Parts, type StartedEngine, startEngine } from "./start";

const DEFAULT_GRACE_MS = 10_000;
const stopSchema = z.strictObject({
  graceMs: z.number().nonnegative().or(z.literal(Number.POSITIVE_INFINITY)).optional(),
});
const listenerSchema = z.object({
  name: z.enum(["event", "error"]),
  listener: z.custom((value) => typeof value === "function", "must be a function"),
});

export interface StopOptions {
  /** How long running tasks get to finish before they are aborted. Default 10,000. A later call can shorten it. */
  graceMs?: number;
}

/** What the engine offers to the host and to each tenant alike. */
export class EngineApi {
  readonly definitions: Definitions;
  readonly runs: Runs;
  readonly schedules: Schedules;
  readonly secrets: Secrets;
  readonly documents: Documents;

  /** @internal */
  constructor(
    private readonly source: () => Promise<Parts>,
    settings: Settings,
    private readonly listeners: EventHub,
    /** Null for the engine itself. */
    readonly tenantId: string | null,
  ) {
    this.definitions = new Definitions(source, settings, tenantId);
    this.runs = new Runs(source, settings, tenantId);
    this.schedules = new Schedules(source, settings, tenantId);
    this.secrets = new Secrets(source, settings, tenantId);
    this.documents = new Documents(source, listeners, tenantId);
  }

  /** The task types that workflows can use, with JSON Schemas for their payloads and results. */
  async taskTypes(): Promise<TaskType[]> {
    return JSON.parse(JSON.stringify(await (await this.source()).catalog.all()));
  }

  /** Whose data this is: a random id for this tenant of this store, which is made when first asked for. */
  async account(): Promise<{ id: string }> {
    return { id: await accountIdIn(this.documents) };
  }

  /** Gives a function that removes the listener. A tenant hears only its own runs' events, and no errors. */
  on<Name extends keyof EngineEvents>(name: Name, listener: Listener<Name>): () => void {
    checkRequest(listenerSchema, { name, listener }, "engine.on");
    if (name === "event" || this.tenantId === null) this.listeners.on(name, listener, this.tenantId);
    return () => this.off(name, listener);
  }

  off<Name extends keyof EngineEvents>(name: Name, listener: Listener<Name>): void {
    this.listeners.off(name, listener, this.tenantId);
  }
}

/** Saves workflows, starts runs, and runs the tasks that it has executors for. Several may share one store. */
export class WorkflowEngine extends EngineApi {
  private readonly settings: Settings;
  private readonly hub: EventHub;
  private starting: Promise<StartedEngine> | undefined = undefined;
  private started: Promise<Parts> | undefined = undefined;
  private stopping: Promise<void> | undefined = undefined;
  private graceEndsAt = Number.POSITIVE_INFINITY;
  private isClosed = false;

  constructor(options: EngineOptions) {
    const hub = new EventHub();
    const settings = settle(options);
    super(() => this.parts(), settings, hub, null);
    this.hub = hub;
    this.settings = settings;
  }

  /** Opens the store, and carries on with whatever it holds. If this fails, it can be called again. */
  async start(): Promise<void> {
    if (this.stopping) throw engineStopped();
    this.starting ??= startEngine(this.settings, this.hub).catch((error: unknown) => {
      this.starting = undefined;
      this.started = undefined;
      throw error;
    });
    await this.starting;
  }

  /** Takes no new task, lets running ones commit, aborts the rest as interrupted, and closes the store. */
  async stop(options: StopOptions = {}): Promise<void> {
    checkRequest(stopSchema, options, "engine.stop");
    this.graceEndsAt = Math.min(this.graceEndsAt, this.settings.clock.now() + (options.graceMs ?? DEFAULT_GRACE_MS));
    this.stopping ??= this.shutDown();
    await this.stopping;
  }

  /** The same API, confined to one customer's definitions, runs, events, schedules and secrets. System definitions are shared. */
  forTenant(id: string): EngineApi {
    checkId(id, "engine.forTenant");
    return new EngineApi(() => this.parts(), this.settings, this.hub, id);
  }

  private parts(): Promise<Parts> {
    if (this.isClosed) throw engineStopped();
    this.started ??= this.starting?.then(({ parts }) => parts);
    if (this.started) return this.started;
    throw new FredicaError("engine_not_started", "The engine has not been started. Call `await engine.start()` first.");
  }

  private async shutDown(): Promise<void> {
    const started = await this.starting?.catch(() => undefined);
    await started?.drain(() => this.graceEndsAt);
    this.isClosed = true;
    await started?.close();
  }
}
