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

/** Asks the host about one request. */
export class Gatekeeper {
  constructor(
    private readonly engine: WorkflowEngine,
    private readonly authorize: Authorize,
    private readonly request: Request,
  ) {}

  /** The part of the engine that the request may use. Throws if it is refused. */
  async admit(action: Action, subject: Subject): Promise<EngineApi> {
    return this.open(await this.authorize(this.request, action, subject), action, subject.call);
  }

  /** As `admit`, for a request whose body is unread. Gives undefined if the host needs the fields to decide. */
  async admitUnread(action: Action, call: string): Promise<EngineApi | undefined> {
    let needsFields = false;
    const unread = <Value>(value: Value): Value => {
      needsFields = true;
      return value;
    };
    const subject: Subject = {
      call,
      get id() {
        return unread(undefined);
      },
      get fields() {
        return unread({});
      },
    };
    let verdict: Verdict;
    try {
      verdict = await this.authorize(this.request, action, subject);
    } catch (error) {
      if (needsFields) return undefined;
      throw error;
    }
    return needsFields && verdict !== "unauthenticated" ? undefined : this.open(verdict, action, call);
  }

  /** Whether a request that was admitted to `api` may do this there. */
  async allows(api: EngineApi, action: Action, subject: Subject): Promise<boolean> {
    const verdict = await this.authorize(this.request, action, subject);
    if (!verdict || verdict === "unauthenticated") return false;
    return verdict === true || this.open(verdict, action, subject.call).tenantId === api.tenantId;
  }

  /** A verdict that is unclear opens nothing. */
  private open(verdict: Verdict, action: Action, call: string): EngineApi {
    if (verdict === true) return this.engine;
    if (verdict === "unauthenticated")
      throw new FredicaError<string>("unauthenticated", "Sign in, or send valid credentials.");
    if (!verdict) throw forbidden(action, call);
    try {
      return this.engine.forTenant(verdict.tenant);
    } catch (cause) {
      throw new Error('authorize must give true, false, "unauthenticated", or { tenant } with a tenant\'s id.', {
        cause,
      });
    }
  }
}

export function forbidden(action: Action, call: string, reason = ""): FredicaError<string> {
  const message = `${call} needs the right to ${action}, which was refused. ${reason}`.trim();
  return new FredicaError<string>("forbidden", message, { action, call });
}
