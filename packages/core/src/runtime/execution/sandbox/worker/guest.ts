/**
 * Runs inside QuickJS, from its source text, so it can refer to nothing outside itself. An expression may tamper with
 * any built-in, so what is used after it is taken beforehand.
 */
export function guest(): { load(scope: string): void; run(expressionJson: string): string } {
  const MAX_RESULT_LENGTH = 65_536;
  const MAX_MESSAGE_LENGTH = 500;
  const { parse, stringify } = JSON;
  const { isArray } = Array;
  const toText = String;
  const slice = Function.call.bind(String.prototype.slice);
  // biome-ignore lint/security/noGlobalEval: this is QuickJS's eval, inside the sandbox
  const evaluate = globalThis.eval;

  const failure = (kind: "invalid" | "threw", text: string): string =>
    `["${kind}",${stringify(text.length > MAX_MESSAGE_LENGTH ? `${slice(text, 0, MAX_MESSAGE_LENGTH)}…` : text)}]`;

  const describe = (value: unknown): string => {
    if (value === null || value === undefined) return `${value}`;
    if (typeof value === "number") return `the number ${value}`;
    if (typeof value !== "object") return `a ${typeof value}`;
    if (isArray(value)) return "an array";
    return typeof (value as Promise<unknown>).then === "function" ? "a promise" : "an object";
  };

  const encode = (value: unknown): string => {
    if (typeof value === "boolean") return `["value",${value}]`;
    const keys: unknown[] = isArray(value) ? value : [value];
    let list = "";
    for (let index = 0; index < keys.length; index++) {
      const key = keys[index];
      if (typeof key !== "string") {
        return failure("invalid", keys === value ? `an array with ${describe(key)} at [${index}]` : describe(key));
      }
      if (list.length + key.length > MAX_RESULT_LENGTH) {
        return failure("invalid", `more than ${MAX_RESULT_LENGTH} characters`);
      }
      list += `${index === 0 ? "" : ","}${stringify(key)}`;
    }
    return keys === value ? `["value",[${list}]]` : `["value",${list}]`;
  };

  return {
    load(scope) {
      const { ctx, inputs, material } = parse(scope);
      Object.assign(globalThis, { ctx, inputs, material });
    },
    run(expressionJson) {
      try {
        // The line break ends a trailing comment.
        return encode(evaluate(`(${parse(expressionJson)}\n)`));
      } catch (thrown) {
        const text = toText(thrown);
        return failure("threw", text === "[object Object]" ? `${stringify(thrown)}` : text);
      }
    },
  };
}
