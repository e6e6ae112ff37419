import type { EngineApi, FredicaError, WorkflowEngine } from "@fredica/core";
import { pick } from "../workflows/sketch";
import { type Machine, RETRY_MS } from "./machine";
import { isPassing } from "./passing-errors";
import type { World } from "./world";

/** It has neither if the request met a failure and was not sent again. */
export interface Reply<Answer> {
  readonly answer?: Answer;
  readonly refusal?: string;
}

/** A worker refuses to start a run while the only worker with one of its task types is down. */
function lacksWorker(error: FredicaError): boolean {
  return (
    (error.details?.errors as { code: string }[] | undefined)?.every((it) => it.code === "unknown_task_type") ?? false
  );
}

export function apiFor(engine: WorkflowEngine, tenantId: string | null): EngineApi {
  return tenantId === null ? engine : engine.forTenant(tenantId);
}

/** The way from the host's code to the engines, for one tenant. When one fails a request that insists, it turns to the next. */
export class Switchboard {
  constructor(
    private readonly world: World,
    private readonly machines: readonly Machine[],
    readonly tenantId: string | null,
  ) {}

  async ask<Answer>(
    first: number,
    request: string,
    insists: boolean,
    call: (api: EngineApi, machine: Machine) => Promise<Answer>,
  ): Promise<Reply<Answer>> {
    const { world, tenantId } = this;
    const label = tenantId === null ? request : `${tenantId}'s ${request}`;
    for (let engine = first; engine === first || insists; engine++) {
      if (engine > first) await world.timeline.sleep(RETRY_MS);
      const machine = pick(this.machines, engine);
      const { current } = machine;
      if (!current) continue;
      world.tell(`${label} goes to ${current.process.name}`);
      try {
        const answer = await current.process.call(() => call(apiFor(current.engine, tenantId), machine));
        world.tell(`${label} is answered`);
        return { answer };
      } catch (thrown) {
        const error = thrown as FredicaError;
        world.tell(`${label} fails: ${error.code ?? error.stack}`);
        if (isPassing(error) || error.code === "engine_not_started" || lacksWorker(error)) continue;
        return { refusal: error.code ?? error.message };
      }
    }
    return {};
  }

  /** For a request that nothing gives the engines a reason to refuse. */
  async demand<Answer>(
    first: number,
    label: string,
    call: (api: EngineApi, machine: Machine) => Promise<Answer>,
  ): Promise<Answer | undefined> {
    const { answer, refusal } = await this.ask(first, label, true, call);
    if (refusal) this.world.violate("a request is refused only for a reason", `${label}: ${refusal}`);
    return answer;
  }
}
