import type { RunDefinitions } from "../../model/definition";
import { messageOf } from "../../model/errors";
import { freeze } from "../../model/frozen-json";
import type { Json } from "../../model/json";
import type { Limits } from "../../model/limits";
import type { Usage } from "../../model/run";
import type { Effect, TaskContext } from "../ports/executor";
import { fingerprint } from "../records/receipts";
import { EffectLedger, type LedgerHost } from "./effect-ledger";
import type { LiveFeed } from "./live-feed";
import type { Reach, SecretMask } from "./secret-mask";

const LONGEST_MESSAGE = 8192;
const MOST_LOG_LINES = 10_000;
const PLAIN_PATH = /^[\w-]{1,27}$/;
const EMITTED = { subject: "The value", sizeLimit: "resultBytes", invalidCode: "invalid_request" } as const;
const READ_SIGNAL = Symbol("readSignal");

/** The attempt behind a task context. */
export interface TaskHost extends LedgerHost {
  readonly signal: AbortSignal;
  /** Undefined once the attempt is over. */
  readonly feed: LiveFeed | undefined;
  progress: number | null;
  log(message: string): void;
  recordUsage(usage: Usage): void;
  readSecret(name: string): Promise<string | undefined>;
  readDefinitions(): Promise<RunDefinitions>;
  readCutShort(): Promise<string[]>;
}

/** Text that is safe to store. It is masked before it is cut, so that no part of a secret is left. */
export function presentable(text: string, mask: SecretMask | undefined, reach: Reach = "parts"): string {
  const masked = mask ? mask.text(text, reach) : text;
  return masked.length > LONGEST_MESSAGE ? `${masked.slice(0, LONGEST_MESSAGE)}…` : masked;
}

/** Every member is its own, so it can be spread, wrapped and destructured. A method that reports never throws. */
export class AttemptContext implements TaskContext {
  // An AbortSignal costs more than the rest of a step, so it is made only for a task that reads it.
  private static readonly lazySignal: PropertyDescriptor = {
    enumerable: true,
    get(this: AttemptContext): AbortSignal {
      // `this` may be a proxy or an heir, which has no private fields.
      return this[READ_SIGNAL]();
    },
  };

  readonly runId: string;
  readonly nodeId: string;
  readonly tenantId: string | null;
  readonly attempt: number;
  readonly idempotencyKey: string;
  declare readonly signal: AbortSignal;
  // Bound, as V8 makes an arrow function that is assigned to a property in its old heap, where it keeps its run alive.
  readonly progress = this.#progress.bind(this);
  readonly log = this.#log.bind(this);
  readonly emit = this.#emit.bind(this);
  readonly recordUsage = this.#recordUsage.bind(this);
  readonly once = this.#once.bind(this);
  readonly mask = this.#mask.bind(this);
  readonly secret: TaskContext["secret"];
  readonly definitions: TaskContext["definitions"];
  readonly cutShort: TaskContext["cutShort"];
  private readonly [READ_SIGNAL] = this.#signal.bind(this);
  readonly #host: TaskHost;
  readonly #limits: Limits;
  #lines = 0;
  #ledger: EffectLedger | undefined = undefined;

  constructor(host: TaskHost, limits: Limits) {
    const { header, path } = host;
    this.#host = host;
    this.#limits = limits;
    this.runId = header.id;
    this.nodeId = path;
    this.tenantId = header.tenant_id;
    this.attempt = host.number;
    this.secret = this.#secret.bind(this);
    this.definitions = host.readDefinitions.bind(host);
    this.cutShort = host.readCutShort.bind(host);
    // At most 64 ASCII characters, which services accept in a header.
    const line = header.lineage_id ?? header.id;
    this.idempotencyKey = PLAIN_PATH.test(path) ? `${line}-${path}` : `${line}_${fingerprint(path).slice(0, 27)}`;
    Object.defineProperty(this, "signal", AttemptContext.lazySignal);
  }

  #signal(): AbortSignal {
    return this.#host.signal;
  }

  #progress(fraction: number, text?: string): void {
    if (typeof fraction !== "number" || Number.isNaN(fraction)) return;
    this.#host.progress = Math.min(Math.max(fraction, 0), 1);
    this.#host.feed?.setProgress(this.#host.progress, text === undefined ? text : this.#present(text));
  }

  #log(message: string): void {
    if (++this.#lines <= MOST_LOG_LINES) {
      this.#host.log(this.#present(message));
    } else if (this.#lines === MOST_LOG_LINES + 1) {
      this.#host.log(`An attempt keeps ${MOST_LOG_LINES} log lines. The rest are dropped.`);
    }
  }

  #emit(data: unknown): void {
    try {
      const frozen = freeze(data, EMITTED, this.#limits);
      this.#host.feed?.emit(frozen.value, this.#host.mask);
    } catch (error) {
      this.#log(`emit() was ignored. ${messageOf(error)}`);
    }
  }

  #recordUsage(amounts: Readonly<Usage>): void {
    const counted = Object.entries(amounts ?? {}).filter(([, amount]) => Number.isFinite(amount));
    if (counted.length === 0) return;
    this.#host.recordUsage(
      Object.fromEntries(counted.map(([name, amount]) => [presentable(name, this.#host.mask, "whole"), amount])),
    );
  }

  #once<Receipt>(key: string, perform: (effect: Effect) => Receipt | Promise<Receipt>): Promise<Receipt> {
    this.#ledger ??= new EffectLedger(this.#host, this.#limits);
    return this.#ledger.once(key, perform) as Promise<Receipt>;
  }

  #secret(name: string): Promise<string | undefined> {
    return this.#host.readSecret(name);
  }

  #mask<Value>(value: Value): Value {
    return (this.#host.mask?.value(value as Json, "keys") ?? value) as Value;
  }

  #present(text: unknown): string {
    return presentable(messageOf(text), this.#host.mask);
  }
}
