import type { Executor, Json, PayloadProblem } from "@fredica/core";
import { isObject } from "@fredica/core/internal";

const READS_A_SECRET = /%(?:[^%]*\?\?)? *secrets[.[]/;

/** Refuses a secret outside the `allowed` fields, where it could become a file's name or content, or a program's argument. */
export function refusingSecrets(executor: Executor, allowed: readonly string[] = []): Executor {
  return {
    ...executor,
    validate: (template) => [...(executor.validate?.(template) ?? []), ...misplacedIn(template, allowed)],
  };
}

function misplacedIn(template: Json, allowed: readonly string[]): PayloadProblem[] {
  return Object.entries(isObject(template) ? template : {})
    .filter(([field, value]) => !allowed.includes(field) && READS_A_SECRET.test(JSON.stringify(value)))
    .map(([field]) => ({
      code: "secret_not_allowed",
      message: `${field} cannot hold a secret, as it would show in a file or in a program's arguments. Use %config.*% or %paths.*%.`,
      path: [field],
    }));
}
