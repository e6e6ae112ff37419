import type * as OpenTelemetry from "@opentelemetry/api";
import type { Outcome } from "../../scheduler/attempts";
import type { Plan } from "../../scheduler/plan";
import type { RunNode } from "../../scheduler/run-node";
import type { RunHeader, RunState } from "../../scheduler/run-state";

/** Every copy of the API shares what an SDK has registered through this global. */
const REGISTERED = Symbol.for("opentelemetry.js.api.1");

export interface AttemptSpan {
  /** Makes it the parent of the spans that the executor's own libraries make. */
  within<Result>(work: () => Result): Result;
  /** `reason` is why it was aborted. */
  end(outcome: Outcome | undefined, reason?: Error): void;
}

/**
 * OpenTelemetry spans. A run may outlive any process, so no span stays open for it: its start leaves a short span, which
 * is stored with the run and is the parent of its attempts' spans and of the one that its end gives it.
 */
export class Tracing {
  private constructor(private readonly api: typeof OpenTelemetry | undefined) {}

  /** The API is loaded only if an SDK has been set up by now. */
  static async load(report: (error: unknown) => void): Promise<Tracing> {
    try {
      return new Tracing(REGISTERED in globalThis ? await import("@opentelemetry/api") : undefined);
    } catch (cause) {
      report(new Error("OpenTelemetry is on, but Fredica makes no spans. Install @opentelemetry/api.", { cause }));
      return new Tracing(undefined);
    }
  }

  /** Notes the span in the header, under the caller's active one. */
  started(header: RunHeader, plan: Plan): void {
    if (!this.api) return;
    const span = this.begin(`start ${plan.definition.name}`, header, this.api.context.active(), {});
    const { traceId, spanId, traceFlags } = span.spanContext();
    header.trace = this.api.isSpanContextValid({ traceId, spanId, traceFlags })
      ? { traceId, spanId, traceFlags }
      : undefined;
    span.end();
  }

  ended({ header, plan, status, error, root }: RunState): void {
    if (!this.api) return;
    const attributes = { "fredica.run.status": status };
    const span = this.begin(
      `run ${plan.definition.name}`,
      header,
      this.parentOf(header),
      attributes,
      header.created_at,
    );
    if (error) this.markFailed(span, error);
    span.end(new Date((root.completedAt as number) * 1000));
  }

  attempt(header: RunHeader, { path, spec, attempts }: RunNode): AttemptSpan | undefined {
    if (!this.api) return undefined;
    const { context, trace } = this.api;
    const { id, task_type = "CONDITION" } = spec.definition;
    const attributes = { "fredica.node.id": path, "fredica.task.type": task_type, "fredica.attempt": attempts };
    const span = this.begin(`attempt ${id}`, header, this.parentOf(header), attributes);
    return {
      within: (work) => context.with(trace.setSpan(context.active(), span), work),
      end: (outcome, reason) => {
        const error = outcome?.kind === "failure" ? outcome.error : (reason as (Error & { code: string }) | undefined);
        if (error) this.markFailed(span, error);
        span.end();
      },
    };
  }

  private parentOf({ trace }: RunHeader): OpenTelemetry.Context {
    const api = this.api as typeof OpenTelemetry;
    return trace ? api.trace.setSpanContext(api.ROOT_CONTEXT, { ...trace, isRemote: true }) : api.ROOT_CONTEXT;
  }

  private begin(
    name: string,
    header: RunHeader,
    parent: OpenTelemetry.Context,
    more: OpenTelemetry.Attributes,
    at?: number,
  ): OpenTelemetry.Span {
    const attributes = {
      "fredica.run.id": header.id,
      "fredica.workflow.id": header.workflow_def_id,
      "fredica.workflow.version": header.workflow_def_ver,
      "fredica.tenant.id": header.tenant_id ?? undefined,
      "fredica.dry_run": header.dry_run,
      ...more,
    };
    const startTime = at === undefined ? undefined : new Date(at * 1000);
    return (this.api as typeof OpenTelemetry).trace
      .getTracer("fredica")
      .startSpan(name, { attributes, startTime }, parent);
  }

  private markFailed(span: OpenTelemetry.Span, { code, message }: { code: string; message: string }): void {
    span.setAttribute("error.type", code);
    span.setStatus({ code: (this.api as typeof OpenTelemetry).SpanStatusCode.ERROR, message });
  }
}
