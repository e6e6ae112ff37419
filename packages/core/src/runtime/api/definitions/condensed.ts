import { isObject } from "../../../model/json";
import type { Work } from "../../../model/work";
import { fingerprint } from "../../records/receipts";

const HASHED_AT_ONCE = 200;

/** A request with each long list, such as the nodes, hashed piece by piece. What is left is quick to hash for a receipt. */
export function* condensed(value: unknown): Work<unknown> {
  const parts: unknown[] = [];
  if (isObject(value)) {
    for (const [key, field] of Object.entries(value)) parts.push([key, yield* condensed(field)]);
    return Object.fromEntries(parts as [string, unknown][]);
  }
  if (!Array.isArray(value)) return value;
  if (value.length <= HASHED_AT_ONCE) {
    for (const item of value) parts.push(yield* condensed(item));
    return parts;
  }
  for (let start = 0; start < value.length; start += HASHED_AT_ONCE) {
    parts.push(fingerprint(value.slice(start, start + HASHED_AT_ONCE)));
    yield;
  }
  return parts;
}
