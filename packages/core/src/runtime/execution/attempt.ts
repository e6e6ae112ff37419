import type { RunDefinitions } from "../../model/definition";
import { type FredicaError, messageOf, permanentFailure, TaskError } from "../../model/errors";
import type { LiveEvent } from "../../model/events";
import type { Usage } from "../../model/run";
import { quote } from "../../model/suggest";
import { endAttempt, type Failure, isCurrent, type Outcome, type Success } from "../../scheduler/attempts";
import { keepLateResult, lateResultKey, recordUsage } from "../../scheduler/outside-effects";
import type { RunNode } from "../../scheduler/run-node";
import type { RunHeader, RunState } from "../../scheduler/run-state";
import type { Step } from "../../scheduler/step";
import type { Committer } from "../commit/committer";
import type { LiveRelay } from "../commit/live-relay";
import type { ResidentRun } from "../commit/resident-run";
import type { AttemptSpan, Tracing } from "../commit/tracing";
import type { CancelTimer } from "../ports/clock";
import type { ConditionEvaluator } from "../ports/condition-evaluator";
import type { Executor } from "../ports/executor";
import type { Settings } from "../ports/settings";
import { asTenant } from "../ports/tenant-scope";
import type { Library } from "../records/definitions/library";
import { cutShortIn } from "../records/runs/cut-short";
import type { PinnedHeader } from "../records/runs/run-codec";
import { definitionsOf } from "../records/runs/run-definitions";
import type { RunLoader } from "../records/runs/run-loader";
import type { Vault } from "../records/secrets/vault";
import { runCondition, runTask, type WorkHost } from "./attempt-work";
import { type LedgerParts, reportLostReceipt } from "./effect-ledger";
import { LiveFeed } from "./live-feed";
import { SecretMask } from "./secret-mask";
import { presentable } from "./task-context";
import { thrownAt } from "./thrown-at";

/** How long an aborted executor keeps its place, to clean up. After that it is given up on. */
export const WIND_DOWN_MS = 1000;

export interface AttemptParts extends LedgerParts {
  readonly settings: Settings;
  readonly conditions: ConditionEvaluator;
  readonly relay: LiveRelay;
  readonly vault: Vault;
  readonly library: Library;
  readonly loader: RunLoader;
  readonly tracing: Tracing;
  readonly committer: Committer;
}

/** One try at a task or a condition, which is on record already. It reports one outcome at most. */
export class Attempt implements WorkHost {
  readonly header: RunHeader;
  readonly path: string;
  readonly number: number;
  readonly lease: number | undefined;
  /** It has an outcome, or has been told to stop. What its code does from now on cannot end its node. */
  isOver = false;
  hasBegun = false;
  progress: number | null = null;
  mask: SecretMask | undefined = undefined;
  readonly state: RunState;
  private lastSeq = 0;
  private controller: AbortController | undefined = undefined;
  private liveFeed: LiveFeed | undefined = undefined;
  private cancelTimer: CancelTimer | undefined = undefined;
  private span: AttemptSpan | undefined = undefined;
  /** An outcome that would free resources which the aborted code may still be using. */
  private withheld: Outcome | undefined = undefined;

  constructor(
    private readonly run: ResidentRun,
    readonly node: RunNode,
    /** Undefined for a condition. */
    private readonly executor: Executor | undefined,
    readonly parts: AttemptParts,
    private onRelease: (() => void) | undefined,
  ) {
    this.state = run.state as RunState;
    this.header = this.state.header;
    this.path = node.path;
    this.number = node.attempts;
    this.lease = node.lease;
  }

  get signal(): AbortSignal {
    this.controller ??= new AbortController();
    return this.controller.signal;
  }

  get feed(): LiveFeed | undefined {
    if (this.isOver) return undefined;
    const { hub, relay, settings } = this.parts;
    this.liveFeed ??= new LiveFeed(settings.clock, (report) => {
      const at = settings.clock.now() / 1000;
      this.lastSeq = Math.max(this.lastSeq, this.run.seq);
      const event: LiveEvent = {
        ...report,
        run_id: this.header.id,
        seq: this.lastSeq,
        at,
        node_id: this.path,
        live: true,
      };
      relay.send(event);
      hub.live(this.header, event);
    });
    return this.liveFeed;
  }

  start(): void {
    this.hasBegun = true;
    this.lastSeq = this.run.seq;
    const { timeout_ms } = this.node.spec.definition;
    if (timeout_ms !== undefined) {
      this.cancelTimer = this.parts.settings.clock.after(timeout_ms, () => {
        const error = new TaskError("task_timeout", `The task ran longer than its timeout_ms (${timeout_ms}).`);
        this.abort(error, this.failureOf(error));
      });
    }
    this.span = this.parts.tracing.attempt(this.header, this.node);
    (this.span ? this.span.within(() => this.work()) : this.work()).then(
      (success) => this.onReturn(success),
      (error: unknown) => this.onReturn(this.failureOf(error)),
    );
  }

  /** Tells its code to stop. With no outcome, the store knows already that the attempt is over. */
  abort(reason: Error, outcome?: Outcome): void {
    if (this.isOver) return;
    this.span?.end(outcome, reason);
    if (this.node.resources) this.withheld = outcome;
    this.end(this.withheld ? undefined : outcome);
    if (!this.hasBegun) {
      this.release();
      return;
    }
    this.cancelTimer = this.parts.settings.clock.after(WIND_DOWN_MS, () => this.release());
    this.controller ??= new AbortController();
    this.controller.abort(reason);
  }

  /** The engine is stopping. */
  interrupt(): void {
    this.abort(permanentFailure("task_interrupted", "The engine is stopping."), { kind: "interrupted" });
  }

  log(message: string): void {
    if (!this.isOver) this.report((step, node) => step.record("node.log", node, { message }));
  }

  recordUsage(usage: Usage): void {
    this.parts.committer.submit(this.header.id, { apply: (step) => recordUsage(step, this.nodeIn(step), usage) });
  }

  async readSecret(name: string, isAskedByTenant = false): Promise<string | undefined> {
    const secret = await this.parts.vault.find(name, this.header.tenant_id, isAskedByTenant).catch((cause: unknown) => {
      throw new Error(`Looking up the secret ${quote(name)} failed`, { cause });
    });
    if (secret === undefined || secret === null) return undefined;
    this.mask ??= new SecretMask();
    this.mask.add(name, String(secret));
    return String(secret);
  }

  readDefinitions(): Promise<RunDefinitions> {
    return definitionsOf(this.parts.library, this.header as PinnedHeader);
  }

  readCutShort(): Promise<string[]> {
    return cutShortIn(this.state, this.parts.loader);
  }

  transact<Decision>(
    decide: (step: Step, node: RunNode) => Decision,
    ifDropped: (error: FredicaError) => Decision,
  ): Promise<Decision> {
    return new Promise((resolve) => {
      let decision: Decision;
      this.parts.committer.submit(this.header.id, {
        apply: (step) => {
          decision = decide(step, this.nodeIn(step));
        },
        onStored: () => resolve(decision),
        onDropped: (error) => resolve(ifDropped(error)),
      });
    });
  }

  private work(): Promise<Success> {
    const { executor, header } = this;
    return executor ? asTenant(header.tenant_id, () => runTask(this, executor)) : runCondition(this);
  }

  private onReturn(outcome: Outcome): void {
    if (!this.isOver) {
      this.span?.end(outcome);
      this.end(outcome);
    } else if (this.mayTellOfEffect(outcome)) {
      void this.transact(
        (step) => this.keepLate(step, outcome),
        (cause) => reportLostReceipt(this, lateResultKey(this.number), outcome.result, cause),
      );
    }
    this.release();
  }

  private end(outcome: Outcome | undefined): void {
    this.isOver = true;
    this.cancelTimer?.();
    this.liveFeed?.close();
    if (outcome) this.reportOutcome(outcome);
  }

  private reportOutcome(outcome: Outcome): void {
    this.report(
      (step, node) => endAttempt(step, node, outcome, this.parts.settings.clock),
      (step) => this.mayTellOfEffect(outcome) && this.keepLate(step, outcome),
    );
  }

  private mayTellOfEffect(outcome: Outcome): outcome is Success {
    const isOnce = this.executor !== undefined && (this.executor.effects ?? "once") === "once";
    return isOnce && outcome.kind === "result" && !outcome.simulated && outcome.result.text !== "null";
  }

  private keepLate(step: Step, { result }: Success): void {
    keepLateResult(step, this.nodeIn(step), this.number, result);
  }

  private release(): void {
    const { onRelease, withheld } = this;
    if (!onRelease) return;
    this.onRelease = undefined;
    this.cancelTimer?.();
    if (withheld) this.reportOutcome(withheld);
    onRelease();
  }

  /** This is the fence: a report counts only if, inside the transaction, the attempt is still its node's current one. */
  report(change: (step: Step, node: RunNode) => unknown, ifStale?: (step: Step) => unknown): void {
    this.parts.committer.submit(this.header.id, {
      apply: (step) => {
        const node = this.nodeIn(step);
        if (isCurrent(node, this.number)) change(step, node);
        else ifStale?.(step);
      },
    });
  }

  /** The run may have been loaded again since the attempt began. */
  private nodeIn({ state }: Step): RunNode {
    return state === this.state ? this.node : state.root.descendant(this.path);
  }

  private failureOf(thrown: unknown): Failure {
    const own = thrown instanceof TaskError ? thrown : undefined;
    const code = presentable(own ? messageOf(own.code) : "task_failed", this.mask, "whole");
    return {
      kind: "failure",
      error: { code, message: presentable(messageOf(thrown) + thrownAt(thrown), this.mask) },
      retryable: own?.retryable ?? true,
      retryAfterMs: Number.isFinite(own?.retryAfterMs) ? own?.retryAfterMs : undefined,
    };
  }
}
