export interface ConditionRequest {
  /** One JavaScript expression, whose syntax has been checked. */
  readonly expression: string;
  /** JSON text of `{ ctx, inputs, material }`, cut down to what the expression reads. */
  readonly scope: string;
}

/** What an expression may give. */
export type ConditionValue = boolean | string | string[];

export interface ConditionEvaluator {
  /** Rejects with a `TaskError`: `condition_error`, `condition_timeout` or `condition_invalid_result`. */
  evaluate(request: ConditionRequest, signal: AbortSignal): Promise<ConditionValue>;
  close(): Promise<void>;
}
