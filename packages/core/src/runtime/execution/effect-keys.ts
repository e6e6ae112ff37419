import { permanentFailure } from "../../model/errors";
import { quote } from "../../model/suggest";
import type { SecretMask } from "./secret-mask";

/** The keys of one attempt's effects as they are stored: without secrets, and still apart. */
export class EffectKeys {
  /** For each stored key, the key that the executor gave. */
  private readonly owners = new Map<string, string>();

  /** With the name of each secret in place of its value, so that an effect is still known after a secret has changed. */
  storedKey(given: string, mask: SecretMask | undefined): string {
    const key = mask?.named(given) ?? given;
    if (this.claims(key, given)) return key;
    const message = `Two keys of task.once differ only in a secret's value or escaping, so both would be stored as ${quote(key)}. Add something that tells them apart.`;
    throw permanentFailure("task_failed", message);
  }

  /** Whether `given` is the first key of this attempt to ask for a stored one. */
  claims(stored: string, given: string): boolean {
    if (!this.owners.has(stored)) this.owners.set(stored, given);
    return this.owners.get(stored) === given;
  }
}
