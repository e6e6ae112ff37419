import pLimit from "p-limit";
import { FredicaError } from "../../../model/errors";
import { quote, quoteAll } from "../../../model/suggest";
import { nextTurn } from "../../ports/clock";
import { writeOne } from "../../ports/guarded-store";
import type { Settings } from "../../ports/settings";
import type { StoreConnection, StoredDocument } from "../../ports/store";
import { documentsIn, inBatches, splitTenantKey, tenantKey, upkeepPrefix } from "../collections";
import { SecretKey } from "./secret-key";

export const SECRETS = "secrets";
const KEYRING = { collection: "secret_keys", id: "retired" };
const ROTATION_BATCH = 100;

/**
 * Null once it is deleted. The document stays, as its version must not start again: a rotation that had read the old
 * value could then write it over a new one.
 */
export type SealedSecret = { readonly key_id: string; readonly sealed: string; readonly updated_at: number } | null;

/** The key to write with. Each write carries `guard`, so none is stored under a key that a rotation has just retired. */
interface Keyring {
  readonly key: SecretKey;
  guard(retiring?: readonly string[]): StoredDocument;
}

/** Keeps secrets encrypted, and finds those that attempts read. */
export class Vault {
  readonly writes = pLimit(1);
  private readonly keys: readonly SecretKey[];

  constructor(
    private readonly store: StoreConnection,
    private readonly settings: Settings,
  ) {
    this.keys = settings.secretKeys.map((text) => new SecretKey(text));
  }

  /** A stored secret that cannot be read is an error. The `secrets` option might hold another account's key. */
  async find(name: string, tenantId: string | null, isAskedByTenant = false): Promise<string | undefined> {
    const id = tenantKey(tenantId, name);
    const { secret } = /[\p{Cc}\p{Cs}]/u.test(name) ? { secret: null } : await this.read(id);
    if (!secret) return this.settings.findSecret(name, { tenantId, isAskedByTenant });
    const value = this.open(id, secret);
    if (value !== undefined) return value;
    this.requireKey();
    throw unreadable([name]);
  }

  async read(id: string): Promise<{ version: number; secret: SealedSecret }> {
    const document = await this.store.readDocument(SECRETS, id);
    return { version: document?.version ?? 0, secret: document ? JSON.parse(document.body) : null };
  }

  private requireKey(): SecretKey {
    if (this.keys[0]) return this.keys[0];
    const message = "Stored secrets need the engine option secretKey. Make one with `openssl rand -base64 32`.";
    throw new FredicaError("secret_key_missing", message);
  }

  /** What stands for a value in a receipt, under each key. Another may have been first when the receipt was written. */
  signatures(id: string, value: string): string[] {
    this.requireKey();
    return this.keys.map((key) => key.sign(`${id}\n${value}`));
  }

  /** The documents that store a value. */
  async seal(id: string, value: string, updated_at: number): Promise<StoredDocument[]> {
    const { key, guard } = await this.keyring();
    return [sealedDocument(id, (await this.read(id)).version, key, value, updated_at), guard()];
  }

  /** Encrypts with the first key all that is under another, and gives how many that was. */
  async rotate(tenantId: string | null): Promise<number> {
    // The keys are the host's, so a tenant retires none.
    if (tenantId === null) await this.writes(() => this.retireOthers());
    // A batch is refused if one of its secrets has changed, so this goes on until a pass finds nothing to do.
    for (let rotated = 0; ; ) {
      const { key } = await this.keyringForRotation();
      const lost: string[] = [];
      let isClean = true;
      const documents = documentsIn(this.store, SECRETS, { prefix: upkeepPrefix(tenantId) });
      for await (const batch of inBatches(documents, ROTATION_BATCH)) {
        const stale: Opened[] = [];
        for (const { id, version, body } of batch) {
          const secret: SealedSecret = JSON.parse(body);
          if (!secret || secret.key_id === key.id) continue;
          const value = this.open(id, secret);
          if (value === undefined) lost.push(id);
          else stale.push({ ...secret, id, version, value });
        }
        isClean &&= stale.length === 0;
        if (stale.length > 0 && (await this.writes(() => this.reseal(stale)))) rotated += stale.length;
        await nextTurn(this.settings.clock);
      }
      if (!isClean) continue;
      if (lost.length === 0) return rotated;
      const secrets = lost.map(splitTenantKey).map(([tenant_id, name]) => ({ tenant_id, name }));
      throw unreadable(
        secrets.map(({ name }) => name),
        { secrets, rotated },
      );
    }
  }

  private async retireOthers(): Promise<void> {
    const others = this.keys.map(({ id }) => id).filter((id) => id !== this.requireKey().id);
    for (let isStored = false; !isStored; ) {
      const { guard } = await this.keyringForRotation();
      isStored = await writeOne(this.store, { documents: [guard(others)] });
    }
  }

  /** A rotation that went on with another key would tell the host that it can drop the one which is needed. */
  private async keyringForRotation(): Promise<Keyring> {
    const keyring = await this.keyring();
    if (keyring.key === this.keys[0]) return keyring;
    const message =
      "Another rotation has retired this process's first secretKey, so the others are still needed. Put the key that it rotated to first, or a fresh one, and keep the rest.";
    throw new FredicaError("secret_key_wrong", message);
  }

  private async reseal(stale: readonly Opened[]): Promise<boolean> {
    const { key, guard } = await this.keyringForRotation();
    const documents = stale.map(({ id, version, value, updated_at }) =>
      sealedDocument(id, version, key, value, updated_at),
    );
    return writeOne(this.store, { documents: [...documents, guard()] });
  }

  private open(id: string, { key_id, sealed }: NonNullable<SealedSecret>): string | undefined {
    return this.keys.find((key) => key.id === key_id)?.open(sealed, id);
  }

  private async keyring(): Promise<Keyring> {
    this.requireKey();
    const document = await this.store.readDocument(KEYRING.collection, KEYRING.id);
    const retired: string[] = document ? JSON.parse(document.body) : [];
    const key = this.keys.find(({ id }) => !retired.includes(id));
    if (!key) {
      const message =
        "A rotation has retired this process's secretKey, so it cannot store secrets. Give it the new key.";
      throw new FredicaError("secret_key_wrong", message);
    }
    const version = (document?.version ?? 0) + 1;
    return {
      key,
      guard: (retiring = []) => ({
        ...KEYRING,
        version,
        body: JSON.stringify([...new Set([...retired, ...retiring])]),
      }),
    };
  }
}

type Opened = NonNullable<SealedSecret> & { id: string; version: number; value: string };

function sealedDocument(id: string, after: number, key: SecretKey, value: string, updated_at: number): StoredDocument {
  const secret: SealedSecret = { key_id: key.id, sealed: key.seal(value, id), updated_at };
  return { collection: SECRETS, id, version: after + 1, body: JSON.stringify(secret) };
}

function unreadable(names: readonly string[], details: Record<string, unknown> = {}): FredicaError {
  const subject = names.length === 1 ? `the secret ${quote(names[0] as string)}` : `the secrets ${quoteAll(names)}`;
  const message = `No key in secretKey decrypts ${subject}. Add the key that was used then, or set the value again.`;
  return new FredicaError("secret_key_wrong", message, details);
}
