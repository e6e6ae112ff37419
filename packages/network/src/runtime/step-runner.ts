import { setTimeout as sleep } from "node:timers/promises";
import {
  type DocumentHandle,
  type EngineApi,
  type FredicaError,
  hasEnded,
  type NodeError,
  type Run,
  type StartRunRequest,
} from "@fredica/core";
import type { StepOutcome } from "../machine/machine";
import type { OpenStep } from "../machine/state";
import { hasCode, isRefusal, lacksWorker } from "./errors";
import type { Mail } from "./mail";
import type { PinnedWorkflow, RunPlan } from "./records";

/** Hears that a step's run exists, and whether it now waits only for a person. */
export type OnSeen = (runId: string, isWaiting: boolean) => void;

/** A foreign run is one that someone else made, by resuming the step's last run. */
type Started = Run & { isForeign?: boolean };

const RETRY_MS = 1000;

const RUN_DELETED: NodeError = {
  code: "run_not_found",
  message: "Its run was deleted before the network had read its output. A step is never run twice.",
};

/**
 * Makes a step happen, as an ordinary run. A step's request and its `request_id` follow from what is stored, so any
 * number of processes may do this for one step, at any time, and there is one run.
 */
export class StepRunner {
  constructor(
    private readonly engine: EngineApi,
    private readonly networkRunId: string,
    private readonly plan: RunPlan,
    private readonly mail: Mail,
    private readonly keptBy: DocumentHandle,
    private readonly onFault: (error: unknown) => void,
  ) {}

  run(step: OpenStep, onSeen: OnSeen, signal: AbortSignal): Promise<StepOutcome> {
    return unlessDeleted(async () => {
      let id = step.runId;
      if (id === null) {
        const started = await this.startOrGiveUp(step, signal);
        if ("runId" in started) return started;
        if (hasEnded(started.status)) return { isOthersTry: started.isForeign, ...outcomeOf(started) };
        id = started.id;
        onSeen(id, false);
      }
      const run = step.isWaiting ? undefined : await this.engine.runs.wait(id, { signal, until: "waiting" });
      if (run && hasEnded(run.status)) return outcomeOf(run);
      await this.followWaits(id, onSeen, signal);
      return outcomeOf(await this.engine.runs.get(id));
    });
  }

  cancel(step: OpenStep): Promise<StepOutcome> {
    return unlessDeleted(async () => {
      if (step.runId === null && (await this.forbid(step))) return withoutRun("cancelled", null);
      return outcomeOf(await this.engine.runs.cancel(step.runId ?? (await this.start(step)).id));
    });
  }

  private async startOrGiveUp(step: OpenStep, signal: AbortSignal): Promise<Started | StepOutcome> {
    try {
      return await this.startOnceStaffed(step, signal);
    } catch (error) {
      if (!isRefusal(error) || hasCode(error, "run_not_found")) throw error;
      if (hasCode(error, "idempotency_conflict")) return withoutRun("cancelled", null);
      // Inputs are refused everywhere alike. Any other refusal may be this process's own, as its limits are.
      if (!hasCode(error, "invalid_inputs") && !(await this.forbid(step))) return this.start(step);
      return withoutRun("failed", { code: error.code, message: error.message });
    }
  }

  /** Its task types were known when the network run began, so one that is not now is of a worker that is restarting. */
  private async startOnceStaffed(step: OpenStep, signal: AbortSignal): Promise<Started> {
    for (;;) {
      try {
        return await this.start(step, signal);
      } catch (error) {
        if (!lacksWorker(error)) throw error;
        this.onFault(error);
      }
      await sleep(RETRY_MS, undefined, { signal, ref: false });
    }
  }

  private async start(step: OpenStep, signal?: AbortSignal): Promise<Started> {
    if (step.retries?.runId) return this.resume(step, step.retries.runId);
    const { workflows, workflowOf, options } = this.plan;
    const { id, pins, mocks, ...appetite } = workflows[workflowOf[step.stage] as number] as PinnedWorkflow;
    const inputs = await this.mail.inputsOf(step, appetite);
    signal?.throwIfAborted();
    const request = { ...options, workflow_def_id: id, inputs, mocks, request_id: this.requestIdOf(step) };
    return this.engine.runs.start(request as StartRunRequest, { pins, keptBy: this.keptBy });
  }

  /** So that the nodes that had completed are kept too, and no effect is repeated. */
  private async resume(step: OpenStep, runId: string): Promise<Started> {
    const { runs } = this.engine;
    try {
      return await runs.resume(runId, { request_id: this.requestIdOf(step) });
    } catch (error) {
      if (!hasCode(error, "already_resumed")) throw error;
      return { ...(await runs.get((error as FredicaError).details.run_id as string)), isForeign: true };
    }
  }

  /** Uses up the step's `request_id`, so that no process can start it later. False if one has started it. */
  private async forbid(step: OpenStep): Promise<boolean> {
    try {
      return await this.engine.documents.write([], { request_id: this.requestIdOf(step) });
    } catch (error) {
      if (hasCode(error, "idempotency_conflict")) return false;
      throw error;
    }
  }

  /** Follows a run to its end. A timer is not a person, so the network's clock goes on through it. */
  private async followWaits(id: string, onSeen: OnSeen, signal: AbortSignal): Promise<void> {
    const { runs } = this.engine;
    const asks = new Map<string, boolean>();
    for await (const event of runs.events(id, { signal })) {
      if (event.type === "node.waiting") asks.set(event.node_id, event.asks);
      else if ("node_id" in event && !asks.delete(event.node_id)) continue;
      // The event may be long past, so the status is read as it is now, and what it waits for may be yet to come.
      const isWaiting = (await runs.summary(id)).status === "waiting";
      if (!isWaiting || asks.size > 0) onSeen(id, isWaiting && [...asks.values()].includes(true));
    }
  }

  private requestIdOf({ seq }: OpenStep): string {
    return `network/${this.networkRunId}/${seq}`;
  }
}

async function unlessDeleted(work: () => Promise<StepOutcome>): Promise<StepOutcome> {
  try {
    return await work();
  } catch (error) {
    if (!hasCode(error, "run_not_found")) throw error;
    // With no id, a resume would take it for a step that never ran.
    return { ...withoutRun("failed", RUN_DELETED), runId: (error as FredicaError).details.id as string };
  }
}

function outcomeOf({ id, status, output, error, usage, target_node_id }: Run): StepOutcome {
  // It was resumed by hand only as far as a node, so the rest is still to do.
  if (status === "completed" && target_node_id !== null)
    return { runId: id, status: "cancelled", output: null, error: null, usage, isOthersTry: true };
  return {
    runId: id,
    status: status as StepOutcome["status"],
    output: output ?? null,
    error: error && { code: error.code, message: error.message },
    usage,
  };
}

function withoutRun(status: StepOutcome["status"], error: NodeError | null): StepOutcome {
  return { runId: null, status, output: null, error, usage: {} };
}
