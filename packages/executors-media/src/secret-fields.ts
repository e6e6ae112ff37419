import type { Executor, Json, PayloadProblem } from "@fredica/core";
import { isObject } from "@fredica/core/internal";

/** These reach another program only in a private file or a request. */
const FIELDS_FOR_SECRETS = ["url", "bvid", "cookies", "prompt"];
const READS_A_SECRET = /%(?:[^%]*\?\?)? *secrets[.[]/;

/** Refuses a secret in any other field, where it would become a file's name or content, or a program's argument. */
export function refusingSecrets(executor: Executor): Executor {
  return { ...executor, validate: (template) => [...(executor.validate?.(template) ?? []), ...misplacedIn(template)] };
}

function misplacedIn(template: Json): PayloadProblem[] {
  return Object.entries(isObject(template) ? template : {})
    .filter(([field, value]) => !FIELDS_FOR_SECRETS.includes(field) && READS_A_SECRET.test(JSON.stringify(value)))
    .map(([field]) => ({
      code: "secret_not_allowed",
      message: `${field} cannot hold a secret, as it would show in a file or in a program's arguments. Use %config.*% or %paths.*%.`,
      path: [field],
    }));
}
