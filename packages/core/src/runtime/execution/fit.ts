import type { StandardSchemaV1 } from "@standard-schema/spec";
import { messageOf, permanentFailure } from "../../model/errors";
import type { FrozenJson } from "../../model/frozen-json";
import { formatPath, getOwn } from "../../model/json";
import { sentenceOf } from "../../scheduler/payload";
import type { PlanNode } from "../../scheduler/plan";
import type { SecretMask } from "./secret-mask";

const SIDES = {
  inputs: { code: "payload_invalid", subject: "The payload" },
  outputs: { code: "result_invalid", subject: "The result" },
} as const;
type Side = keyof typeof SIDES;

const MOST_ISSUES = 10;

/** Holds a payload or a result to its executor's schema, and gives what the schema makes of it. */
export async function applySchema(
  schema: StandardSchemaV1,
  value: unknown,
  side: Side,
  type: string,
): Promise<unknown> {
  let outcome: StandardSchemaV1.Result<unknown>;
  try {
    outcome = await schema["~standard"].validate(value);
  } catch (error) {
    // A transform that throws is a mismatch too. As a plain failure it would be retried, and bill again.
    outcome = { issues: [{ message: messageOf(error) }] };
  }
  if (!outcome.issues) return outcome.value;
  const issues = outcome.issues.slice(0, MOST_ISSUES).map(({ path = [], message }) => {
    const keys = path.map((step) => (typeof step === "object" ? step.key : step));
    const place = formatPath(keys.map((key) => (typeof key === "number" ? key : String(key))));
    return { message: place ? `${place}: ${message}` : message };
  });
  throw permanentFailure(SIDES[side].code, `${SIDES[side].subject} does not fit ${type}: ${sentenceOf(issues)}`);
}

/** Holds a payload or a result to the ports that its node declares. */
export function checkPorts(spec: PlanNode, side: Side, frozen: FrozenJson, mask: SecretMask | undefined): void {
  for (const { name, schema } of spec.definition[side] ?? []) {
    const problemsOf = (whole: FrozenJson): readonly { message: string }[] => {
      const value = getOwn(whole.value, name);
      return (value !== undefined && spec.portChecks.get(schema)?.(value)) || [];
    };
    const problems = problemsOf(frozen);
    if (problems.length === 0) continue;
    // A message may quote a key and cut it short, after which a secret in it could no longer be recognised.
    const shown = mask ? problemsOf(mask.json(frozen)) : problems;
    const { code, subject } = SIDES[side];
    throw permanentFailure(
      code,
      `${subject} does not fit the port ${JSON.stringify(name)}${shown.length > 0 ? ": " : ""}${sentenceOf(shown)}`,
    );
  }
}
