import { FredicaError, permanentFailure } from "../../model/errors";
import { FrozenJson } from "../../model/frozen-json";
import type { Limits } from "../../model/limits";
import { identifierSchema } from "../../model/nodes/fields";
import { quote } from "../../model/suggest";
import { isCurrent } from "../../scheduler/attempts";
import { settleEffect } from "../../scheduler/outside-effects";
import { freezeResult } from "../../scheduler/payload";
import type { RunNode } from "../../scheduler/run-node";
import type { RunHeader } from "../../scheduler/run-state";
import type { Step } from "../../scheduler/step";
import type { EventHub } from "../commit/event-hub";
import type { Effect } from "../ports/executor";
import { EffectKeys } from "./effect-keys";
import type { SecretMask } from "./secret-mask";

const NO_RECEIPT = new FrozenJson("null");

export interface LedgerParts {
  readonly hub: EventHub;
  /** The calls of `task.once` that have not ended. They may outlast their attempts, and a stop waits for them. */
  readonly effectsUnderWay: Set<object>;
}

/** The attempt behind a ledger. */
export interface LedgerHost {
  readonly header: RunHeader;
  readonly path: string;
  readonly parts: LedgerParts;
  readonly number: number;
  readonly isOver: boolean;
  readonly mask: SecretMask | undefined;
  /** Decides something with the run locked, and gives the decision once its changes are stored. */
  transact<Decision>(
    decide: (step: Step, node: RunNode) => Decision,
    ifDropped: (error: FredicaError) => Decision,
  ): Promise<Decision>;
}

type Perform = (effect: Effect) => unknown;

/** `task.once` for one attempt. An effect is on record as begun before it is done, and as confirmed before it returns. */
export class EffectLedger {
  private readonly underWay = new Map<string, Promise<FrozenJson>>();
  private readonly keys = new EffectKeys();

  constructor(
    private readonly host: LedgerHost,
    private readonly limits: Limits,
  ) {}

  async once(given: string, perform: Perform): Promise<unknown> {
    if (!identifierSchema.safeParse(given).success || typeof perform !== "function") {
      throw permanentFailure("task_failed", "task.once needs a key of 1 to 256 characters, and a function.");
    }
    const key = this.keys.storedKey(given, this.host.mask);
    const receipt =
      this.underWay.get(key) ?? this.receiptOf(key, given, perform).finally(() => this.underWay.delete(key));
    this.underWay.set(key, receipt);
    const { effectsUnderWay } = this.host.parts;
    effectsUnderWay.add(receipt);
    return (await receipt.finally(() => effectsUnderWay.delete(receipt))).copy();
  }

  private async receiptOf(key: string, given: string, perform: Perform): Promise<FrozenJson> {
    const earlier = await this.host.transact((step, node) => this.begin(step, node, key, given), attemptIsOver);
    if (earlier instanceof Error) throw earlier;
    if (earlier) return earlier;

    let didNotHappen = this.host.isOver;
    let returned: unknown;
    try {
      if (didNotHappen) throw attemptIsOver();
      returned = await perform({
        didNotHappen() {
          didNotHappen = true;
        },
      });
    } catch (error) {
      if (didNotHappen) await this.settle(key, null);
      throw error;
    }

    let receipt = NO_RECEIPT;
    try {
      const frozen = freezeResult(() => returned, this.limits, `The receipt of ${quote(key)}`);
      receipt = this.host.mask?.json(frozen) ?? frozen;
      return receipt;
    } finally {
      // It has happened even if its receipt cannot be kept.
      await this.settle(key, receipt);
    }
  }

  private begin(step: Step, node: RunNode, key: string, given: string): FrozenJson | Error | undefined {
    if (!isCurrent(node, this.host.number)) return attemptIsOver();
    if (node.ledger?.has(key)) return recordOf(node, key);
    // Format 0.1 stored "***" for every secret. Of the keys that fit one such record, only the first was done.
    const oldKey = this.host.mask?.text(given) ?? given;
    if (node.ledger?.has(oldKey) && this.keys.claims(oldKey, given)) return recordOf(node, oldKey);
    step.record("node.effect_begun", node, { key });
    return undefined;
  }

  private settle(key: string, receipt: FrozenJson | null): Promise<void> {
    return this.host.transact(
      (step, node) => settleEffect(step, node, key, receipt),
      (cause) => void (receipt && reportLostReceipt(this.host, key, receipt, cause)),
    );
  }
}

/** The host's log is the last place for a receipt that the store can no longer take. */
export function reportLostReceipt(
  { header, path, parts }: LedgerHost,
  key: string,
  receipt: FrozenJson,
  cause: FredicaError,
): void {
  const message = `The effect ${quote(key)} of ${quote(path)} in the run ${header.id} has happened, and its receipt ${quote(receipt.text)} could not be stored. ${cause.message}`;
  const details = { run_id: header.id, node_id: path, key, receipt: receipt.value };
  parts.hub.report(new FredicaError(cause.code, message, details));
}

/** The receipt of an effect that is on record, or why there is none. */
function recordOf(node: RunNode, key: string): FrozenJson | Error {
  const cause = node.error ? ` The last attempt ended with: ${node.error.message}` : "";
  const message = `The effect ${quote(key)} was begun and never confirmed, so it may or may not have happened. Check, then resume the run with settle.${cause}`;
  return node.ledger?.get(key) ?? permanentFailure("effect_uncertain", message);
}

function attemptIsOver(): Error {
  return permanentFailure("task_interrupted", "The attempt is over, so the effect was not begun.");
}
