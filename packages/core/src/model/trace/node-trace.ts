import { addUsage } from "../add-usage";
import type { RunEvent } from "../events";
import type { Json } from "../json";
import type { NodeError, NodeStatus, Simulated, Usage } from "../run";

type NodeEvent = Extract<RunEvent, { node_id: string }>;

/** A stretch of time in which a node worked, or waited for an answer. */
export interface Span {
  start: number;
  end?: number;
  error?: NodeError;
  interrupted?: boolean;
}

const MOST_STREAMED_CHARACTERS = 100_000;
const MOST_EMITTED_ITEMS = 200;

/** All that a run's events tell of one node. Its payload and result are not among that. */
export class NodeTrace {
  status: NodeStatus = "pending";
  /** It changes whenever the node's stored payload or result may have. */
  revision = 0;
  /** Undefined for a node of which a resumed run has only copied the effects. */
  reachedAt: number | undefined;
  endedAt: number | undefined;
  readonly spans: Span[] = [];
  attempts = 0;
  error: NodeError | undefined;
  handled = false;
  inherited = false;
  simulated: Simulated | undefined;
  retryAt: number | undefined;
  blockedOn: string[] | undefined;
  wait: { until: number | null; asks: boolean } | undefined;
  usage: Usage = {};
  readonly logs: { at: number; attempt: number; message: string }[] = [];
  /** The keys of its `task.once` calls, and whether each is known to have happened. */
  effects: Map<string, boolean> | undefined;
  progress: { fraction: number; text: string | undefined } | undefined;
  stream: { text: string; reasoning: string; items: Json[] } | undefined;

  /** For a `for_each`: the items reached so far, by index. */
  readonly items: (NodeTrace | undefined)[] = [];
  itemCount: number | undefined;
  itemTally: Partial<Record<NodeStatus, number>> = {};

  constructor(
    readonly path: string,
    /** How many nodes were reached before it. */
    readonly order: number,
  ) {}

  get uncertainEffects(): string[] {
    return [...(this.effects ?? [])].flatMap(([key, isConfirmed]) => (isConfirmed ? [] : key));
  }

  get itemTotal(): number {
    return Math.max(this.itemCount ?? 0, this.items.length);
  }

  /** The span that it is in now. It has none while it is queued, blocked, or due for a retry. */
  get openSpan(): Span | undefined {
    const span = this.spans.at(-1);
    return span?.end === undefined ? span : undefined;
  }

  /** From its first start to its end, or to `now`. */
  secondsTaken(now: number): number | undefined {
    const [first] = this.spans;
    return first && (this.endedAt ?? now) - first.start;
  }

  apply(event: NodeEvent): void {
    if (!event.type.startsWith("node.effect_")) this.reachedAt ??= event.at;
    switch (event.type) {
      case "node.queued":
        this.blockedOn = undefined;
        break;
      case "node.blocked":
        this.blockedOn = event.resources;
        break;
      case "node.started":
        this.begin("running", event);
        this.attempts = event.attempt ?? 0;
        this.itemCount = event.items ?? this.itemCount;
        break;
      case "node.waiting":
        this.begin("waiting", event);
        this.wait = event;
        break;
      case "node.prepared":
        this.revision = event.seq;
        break;
      case "node.retrying":
        this.closeSpan({ end: event.at, error: event.error });
        this.error = event.error;
        this.retryAt = event.retry_at;
        break;
      case "node.interrupted":
        this.closeSpan({ end: event.at, interrupted: true });
        break;
      case "node.completed":
        this.end("completed", event);
        this.simulated = event.simulated;
        break;
      case "node.failed":
        this.end("failed", event, event.error);
        this.handled = event.handled;
        break;
      case "node.skipped":
        this.end("skipped", event);
        break;
      case "node.cancelled":
        this.end("cancelled", event);
        break;
      case "node.inherited":
        this.end(event.status, event, event.error ?? undefined);
        Object.assign(this, { inherited: true, handled: event.handled, attempts: event.attempts });
        this.simulated = event.simulated;
        break;
      case "node.effect_begun":
      case "node.effect_settled":
        this.effects ??= new Map();
        if (event.type === "node.effect_settled" && !event.happened) this.effects.delete(event.key);
        else this.effects.set(event.key, event.type === "node.effect_settled");
        this.revision = event.seq;
        break;
      case "node.log":
        this.logs.push({ at: event.at, attempt: this.spans.length, message: event.message });
        break;
      case "node.usage":
        this.usage = addUsage(this.usage, event.usage);
        break;
      case "node.progress":
        this.progress = { fraction: event.progress, text: event.text };
        break;
      case "node.emitted":
        for (const item of event.items) this.receive(item);
        break;
    }
  }

  private begin(status: NodeStatus, { at, seq }: NodeEvent): void {
    this.closeSpan({ end: at });
    this.spans.push({ start: at });
    this.status = status;
    this.revision = seq;
    // A retry streams its answer from the start.
    this.stream = this.progress = this.retryAt = this.blockedOn = undefined;
  }

  private end(status: NodeStatus, { at, seq }: NodeEvent, error?: NodeError): void {
    this.closeSpan({ end: at, error });
    this.status = status;
    this.revision = seq;
    this.endedAt = at;
    this.error = error;
    this.progress = this.retryAt = this.blockedOn = undefined;
    // The result has it all, and thousands of items would each keep a copy.
    if (status === "completed" && !this.stream?.reasoning && !this.stream?.items.length) this.stream = undefined;
  }

  private closeSpan(ending: Omit<Span, "start">): void {
    if (this.openSpan) Object.assign(this.openSpan, ending);
  }

  private receive(item: Json): void {
    this.stream ??= { text: "", reasoning: "", items: [] };
    const fields = Object.entries(typeof item === "object" ? (item ?? {}) : {});
    const [name, token] = (fields.length === 1 && fields[0]) || [];
    if ((name === "text" || name === "reasoning") && typeof token === "string") {
      const joined = this.stream[name] + token;
      this.stream[name] =
        joined.length > MOST_STREAMED_CHARACTERS ? joined.slice(-MOST_STREAMED_CHARACTERS / 2) : joined;
    } else if (this.stream.items.push(item) > MOST_EMITTED_ITEMS) {
      this.stream.items.shift();
    }
  }
}
