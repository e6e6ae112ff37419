import type { ConditionRequest, ConditionValue } from "../../ports/condition-evaluator";

/** A request that someone waits for. Only the first call to `resolve` or `reject` counts. */
export class ConditionJob {
  readonly result: Promise<ConditionValue>;
  settled = false;
  #resolve!: (value: ConditionValue) => void;
  #reject!: (reason: unknown) => void;

  constructor(
    readonly request: ConditionRequest,
    private readonly onSettled: (job: ConditionJob) => void,
  ) {
    this.result = new Promise((resolve, reject) => {
      this.#resolve = resolve;
      this.#reject = reject;
    });
  }

  get size(): number {
    return this.request.expression.length + this.request.scope.length;
  }

  resolve(value: ConditionValue): void {
    this.#resolve(value);
    this.#settle();
  }

  reject(reason: unknown): void {
    this.#reject(reason);
    this.#settle();
  }

  #settle(): void {
    if (this.settled) return;
    this.settled = true;
    this.onSettled(this);
  }
}
