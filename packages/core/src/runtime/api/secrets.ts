import * as z from "zod";
import { FredicaError } from "../../model/errors";
import { identifierSchema } from "../../model/nodes/fields";
import { quote } from "../../model/suggest";
import { writeOne } from "../ports/guarded-store";
import type { Settings } from "../ports/settings";
import type { Page } from "../ports/store";
import { type PageQuery, pageOf, pageSchema, splitTenantKey, tenantKey } from "../records/collections";
import { type WriteOptions, writeOptionsSchema } from "../records/request-checks";
import { SECRETS, type SealedSecret } from "../records/secrets/vault";
import { checkCall } from "./check-call";
import type { Parts } from "./start";

const SHORTEST = 8;
const LONGEST = 65_536;

const nameSchema = z.object({ name: identifierSchema });
// These have their own messages, as the usual ones quote what they refuse.
const optionsSchema = z.strictObject(writeOptionsSchema.shape, "must be an object of options");
const valueSchema = z
  .string("must be a string")
  .max(LONGEST, `must have at most ${LONGEST} characters`)
  .refine(
    (value) => [...value.slice(0, LONGEST).trim()].length >= SHORTEST,
    `must have ${SHORTEST} characters or more, as masking a shorter one would garble other data`,
  );
const setSchema = nameSchema.extend({ value: valueSchema });

export const secretRequestSchemas = {
  "secrets.set": writeOptionsSchema,
  "secrets.list": pageSchema,
  "secrets.delete": writeOptionsSchema,
  "secrets.rotate": writeOptionsSchema,
};

export interface SecretSummary {
  name: string;
  updated_at: number;
}

export interface RotationResult {
  /** How many secrets were under another key. */
  rotated: number;
}

type SecretParts = Pick<Parts, "store" | "receipts" | "vault">;

/** `engine.secrets`. No call gives a value back: only a task's attempt can read one. */
export class Secrets {
  /** @internal */
  constructor(
    private readonly parts: () => Promise<SecretParts>,
    private readonly settings: Settings,
    private readonly tenantId: string | null,
  ) {}

  /** Adds or replaces a secret. Attempts that start afterwards get it, in every process. */
  async set(name: string, value: string, options: WriteOptions = {}): Promise<SecretSummary> {
    checkCall("secrets.set", setSchema, { name, value });
    checkCall("secrets.set", optionsSchema, options);
    const requestId = options.request_id;
    const { vault, receipts, store } = await this.parts();
    const id = tenantKey(this.tenantId, name);
    const [body, ...otherBodies] = vault.signatures(id, value).map((signature) => ["secrets.set", name, signature]);
    return receipts.write<SecretSummary, SecretSummary>(this.tenantId, {
      requestId,
      body,
      otherBodies,
      replay: (answer) => answer,
      attempt: (receipt) =>
        vault.writes(async () => {
          const answer = { name, updated_at: this.settings.clock.now() / 1000 };
          const documents = [...(await vault.seal(id, value, answer.updated_at)), ...receipt(answer)];
          return (await writeOne(store, { documents })) ? answer : undefined;
        }),
    });
  }

  /** By name. */
  async list(query: PageQuery = {}): Promise<Page<SecretSummary>> {
    checkCall("secrets.list", pageSchema, query);
    const page = { ...query };
    const { store } = await this.parts();
    return pageOf(store, SECRETS, tenantKey(this.tenantId), page, ({ id, body }) => {
      const secret: SealedSecret = JSON.parse(body);
      return secret ? { name: splitTenantKey(id)[1], updated_at: secret.updated_at } : undefined;
    });
  }

  async delete(name: string, options: WriteOptions = {}): Promise<void> {
    checkCall("secrets.delete", nameSchema, { name });
    checkCall("secrets.delete", optionsSchema, options);
    const requestId = options.request_id;
    const { vault, receipts, store } = await this.parts();
    const id = tenantKey(this.tenantId, name);
    await receipts.write<null, true>(this.tenantId, {
      requestId,
      body: ["secrets.delete", name],
      replay: () => true,
      attempt: async (receipt) => {
        const { version, secret } = await vault.read(id);
        if (!secret) throw new FredicaError("secret_not_found", `There is no stored secret ${quote(name)}.`, { name });
        const documents = [{ collection: SECRETS, id, version: version + 1, body: "null" }, ...receipt(null)];
        return (await writeOne(store, { documents })) || undefined;
      },
    });
  }

  /**
   * Encrypts the secrets with the first `secretKey`. The engine's own call covers every tenant and retires the other
   * keys, which can be dropped once it has succeeded.
   */
  async rotate(options: WriteOptions = {}): Promise<RotationResult> {
    checkCall("secrets.rotate", optionsSchema, options);
    const requestId = options.request_id;
    const { vault, receipts } = await this.parts();
    return receipts.finish(this.tenantId, requestId, ["secrets.rotate"], async () => ({
      rotated: await vault.rotate(this.tenantId),
    }));
  }
}
