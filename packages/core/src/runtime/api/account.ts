import { randomUUID } from "node:crypto";
import type { Documents } from "./documents";

const PLACE = { collection: "fredica-account", id: "id" };

/** A tenant's name would not do, as two stores may each have a tenant of that name. */
export async function accountIdIn(documents: Documents): Promise<string> {
  for (;;) {
    const stored = await documents.get<string>(PLACE.collection, PLACE.id);
    if (stored) return stored.value;
    await documents.write([{ ...PLACE, expected_version: 0, value: randomUUID() }]);
  }
}
