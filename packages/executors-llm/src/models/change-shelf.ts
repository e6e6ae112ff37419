import { randomUUID, scrypt } from "node:crypto";
import { promisify } from "node:util";
import { type EngineApi, FredicaError } from "@fredica/core";
import { writeOnce } from "@fredica/core/internal";
import { type Entry, readShelf, shelfChange } from "./saved-shelf";

interface Receipt<Answer> {
  hash: string;
  answer: Answer;
  /** Secrets that no model needs any more. */
  retired: string[];
}

const RECEIPTS = "llm-requests";
const REFUSALS: readonly string[] = ["invalid_request", "limit_exceeded"];

/** Stores what `decide` makes of the shelf, at most once for a `request_id`, and removes the secrets that are left over. */
export async function changeShelf<Answer>(
  engine: EngineApi,
  requestId: string | null | undefined,
  body: unknown,
  decide: (
    entries: Entry[],
    store: (secret: string) => Promise<string>,
  ) => Promise<{ entries: Entry[]; answer: Answer }>,
): Promise<Answer> {
  const hash = requestId ? await slowHash(JSON.stringify(body), requestId) : "";
  const attempt = async (): Promise<Receipt<Answer> | undefined> => {
    const shelf = await readShelf(engine);
    const added: string[] = [];
    const store = async (secret: string): Promise<string> => {
      const name = `llm/${randomUUID()}`;
      await engine.secrets.set(name, secret);
      added.push(name);
      return name;
    };
    try {
      const { entries, answer } = await decide(shelf.entries, store);
      const needed = new Set(secretsOf(entries));
      const receipt = { hash, answer, retired: secretsOf(shelf.entries).filter((name) => !needed.has(name)) };
      const changes = [shelfChange(shelf, entries)];
      if (requestId) changes.push({ collection: RECEIPTS, id: requestId, expected_version: 0, value: receipt });
      if (await engine.documents.write(changes)) return receipt;
    } catch (error) {
      // After any other fault the shelf may have been written, and would need its secrets.
      if (error instanceof FredicaError && REFUSALS.includes(error.code)) await discard(engine, added);
      throw error;
    }
    await discard(engine, added);
    return undefined;
  };
  const { answer, retired } = await writeOnce<Receipt<Answer>, Receipt<Answer>>(
    attempt,
    requestId
      ? {
          requestId,
          find: async () => (await engine.documents.get<Receipt<Answer>>(RECEIPTS, requestId))?.value,
          matches: (receipt) => receipt.hash === hash,
          replay: (receipt) => receipt,
        }
      : undefined,
  );
  await discard(engine, retired);
  return answer;
}

function secretsOf(entries: Entry[]): string[] {
  return entries.flatMap(({ secrets }) => Object.values(secrets));
}

async function discard({ secrets }: EngineApi, names: readonly string[]): Promise<void> {
  for (const name of names) {
    await secrets.delete(name).catch((error: unknown) => {
      if (!(error instanceof FredicaError && error.code === "secret_not_found")) throw error;
    });
  }
}

/** A request holds a key, which a quick hash would let a reader of the database guess at. */
async function slowHash(text: string, salt: string): Promise<string> {
  return ((await promisify(scrypt)(text, salt, 24)) as Buffer).toString("base64url");
}
