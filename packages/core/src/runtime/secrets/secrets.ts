import * as z from "zod";
import { identifierSchema } from "../../model/definition";
import { FredicaError } from "../../model/errors";
import { quote } from "../../model/suggest";
import { type PageQuery, pageOf, pageSchema, splitTenantKey, tenantKey } from "../collections";
import { writeOne } from "../guarded-store";
import type { Settings } from "../options";
import { checkRequest, type WriteOptions, writeOptionsSchema } from "../requests";
import type { RuntimeSource } from "../runtime";
import type { Page } from "../store";
import { SECRETS, type SealedSecret } from "./vault";

const SHORTEST = 8;
const LONGEST = 65_536;

const nameSchema = z.object({ name: identifierSchema });
// Its own messages, as the usual ones quote what they refuse.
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

/** `engine.secrets`. No call gives a value back: only a task's attempt can read one. */
export class Secrets {
  /** @internal */
  constructor(
    private readonly runtime: RuntimeSource,
    private readonly settings: Settings,
    private readonly tenantId: string | null,
  ) {}

  /** Adds or replaces a secret. Attempts that start afterwards get it, in every process. */
  async set(name: string, value: string, { ...options }: WriteOptions = {}): Promise<SecretSummary> {
    checkRequest(setSchema, { name, value }, "secrets.set");
    checkRequest(writeOptionsSchema, options, "secrets.set");
    const { vault, receipts, store } = await this.runtime();
    const id = tenantKey(this.tenantId, name);
    return receipts.write<SecretSummary, SecretSummary>(this.tenantId, {
      requestId: options.request_id,
      body: ["secrets.set", name, vault.requireKey().sign(`${id}\n${value}`)],
      replay: (answer) => answer,
      attempt: (receipt) =>
        vault.writes.run(async () => {
          const answer = { name, updated_at: this.settings.clock.now() / 1000 };
          const documents = [...(await vault.seal(id, value, answer.updated_at)), ...receipt(answer)];
          return (await writeOne(store, { documents })) ? answer : undefined;
        }),
    });
  }

  /** By name. */
  async list({ ...page }: PageQuery = {}): Promise<Page<SecretSummary>> {
    checkRequest(pageSchema, page, "secrets.list");
    const { store } = await this.runtime();
    return pageOf(store, SECRETS, tenantKey(this.tenantId), page, ({ id, body }) => {
      const secret: SealedSecret = JSON.parse(body);
      return secret ? { name: splitTenantKey(id)[1], updated_at: secret.updated_at } : undefined;
    });
  }

  async delete(name: string, { ...options }: WriteOptions = {}): Promise<void> {
    checkRequest(nameSchema, { name }, "secrets.delete");
    checkRequest(writeOptionsSchema, options, "secrets.delete");
    const { vault, receipts, store } = await this.runtime();
    const id = tenantKey(this.tenantId, name);
    await receipts.write<null, true>(this.tenantId, {
      requestId: options.request_id,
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
  async rotate({ ...options }: WriteOptions = {}): Promise<RotationResult> {
    checkRequest(writeOptionsSchema, options, "secrets.rotate");
    const { vault, receipts } = await this.runtime();
    return receipts.finish(this.tenantId, options.request_id, ["secrets.rotate"], async () => ({
      rotated: await vault.rotate(this.tenantId),
    }));
  }
}
