import { type EngineApi, FredicaError, type WorkflowEngine } from "@fredica/core";
import type { Action } from "../routes/route";

/** What a request is about. */
export interface Subject {
  /** The method that will be called, such as "runs.start". */
  readonly call: string;
  /** The workflow, run, schedule, secret or model that it names, if any. For "runs.start", the workflow. */
  readonly id: string | undefined;
  /** The request's fields, not yet checked. They may hold a secret, so keep them out of logs. */
  readonly fields: Readonly<Record<string, unknown>>;
}

/** `true` gives the whole engine, and `{ tenant }` one tenant's part. `false` is a 403, and "unauthenticated" a 401. */
export type Verdict = boolean | "unauthenticated" | { tenant: string };

export type Authorize = (request: Request, action: Action, subject: Subject) => Verdict | Promise<Verdict>;

/** The part of the engine that a verdict opens. One that is unclear opens nothing. */
export function admit(engine: WorkflowEngine, verdict: Verdict, action: Action, { call }: Subject): EngineApi {
  if (verdict === true) return engine;
  if (verdict === "unauthenticated")
    throw new FredicaError<string>("unauthenticated", "Sign in, or send valid credentials.");
  if (!verdict)
    throw new FredicaError<string>("forbidden", `${call} needs the right to ${action}, which was refused.`, {
      action,
      call,
    });
  try {
    return engine.forTenant(verdict.tenant);
  } catch (cause) {
    throw new Error('authorize must give true, false, "unauthenticated", or { tenant } with a tenant\'s id.', {
      cause,
    });
  }
}
