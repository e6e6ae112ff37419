import { type EngineApi, FredicaError, type Page, type WorkflowEngine, type WriteOptions } from "@fredica/core";
import { MOST_FAULTS, upToFirstFaults } from "@fredica/core/internal";
import * as z from "zod";
import { isHosted, isSameAddress } from "./address";
import { changeShelf } from "./change-shelf";
import { withPreset } from "./model";
import { presetFor } from "./presets";
import { publicFields, type SavedModel, type SaveModelRequest, savedModelSchemas } from "./saved-model";
import { type Entry, readShelf } from "./saved-shelf";

export interface SavedModelsOptions {
  /** A function will do, as the engine is made after the executors that need this. */
  engine: WorkflowEngine | (() => WorkflowEngine);
  /**
   * Whether a model may be saved with this address. By default the host may use any, and a tenant only a hosted
   * preset's, so that no tenant can aim the server at its private network.
   */
  allowAddress?: (address: URL, asker: { tenantId: string | null }) => boolean | Promise<boolean>;
}

/** The saved models of the host, or of one tenant. */
export interface ModelsApi {
  /** All of them, in the order in which they were added. */
  list(): Promise<Page<SavedModel>>;
  /** Adds a model, or replaces the one with its id. Its key and headers are kept only while its address is. */
  save(request: SaveModelRequest): Promise<SavedModel>;
  /** Removes it with its key. */
  delete(id: string, options?: WriteOptions): Promise<{ id: string }>;
}

type Code =
  | "invalid_request"
  | "limit_exceeded"
  | "model_address_refused"
  | "model_key_required"
  | "model_not_found"
  | "version_conflict";

const MOST_MODELS = 1000;
const SECRET_FIELDS = ["api_key", "headers"] as const;

/** Models that people add while the host runs. Their keys live in the engine's secret store, and are never given back. */
export class SavedModels implements ModelsApi {
  /** For adapters that describe the calls. */
  readonly schemas: typeof savedModelSchemas = savedModelSchemas;

  constructor(
    private readonly options: SavedModelsOptions,
    private readonly tenantId: string | null = null,
  ) {}

  forTenant(id: string): ModelsApi {
    return new SavedModels(this.options, id);
  }

  /** @internal */
  engineFor(tenantId: string | null): EngineApi {
    const engine = typeof this.options.engine === "function" ? this.options.engine() : this.options.engine;
    return tenantId === null ? engine : engine.forTenant(tenantId);
  }

  async list(): Promise<Page<SavedModel>> {
    const { entries } = await readShelf(this.engineFor(this.tenantId));
    return { items: entries.map(({ model }) => model), next_cursor: null };
  }

  async save(request: SaveModelRequest): Promise<SavedModel> {
    const { request_id, ...given } = checked(savedModelSchemas.saveRequest, request, "models.save");
    const fields = publicFields.strip().parse(given);
    const base_url = await this.allowedAddress(fields.base_url ?? presetFor(fields.provider, undefined).base_url);
    const header_names = Object.keys(given.headers ?? {});
    const entered = {
      api_key: given.api_key === "" ? undefined : given.api_key,
      headers: given.headers && (header_names.length > 0 ? JSON.stringify(given.headers) : null),
    };

    return changeShelf(this.engineFor(this.tenantId), request_id, given, async (entries, store) => {
      const before = entries.find(({ model }) => model.id === fields.id);
      refuseStale(fields.id, given.expected_version, before?.model.version ?? 0);
      if (!before && entries.length >= MOST_MODELS) {
        throw new FredicaError<Code>("limit_exceeded", `${MOST_MODELS} models are saved already. Delete one.`, {
          limit: "models",
          max: MOST_MODELS,
        });
      }
      const kept = SECRET_FIELDS.filter((field) => entered[field] === undefined && before?.secrets[field]);
      if (before && !isSameAddress(before.model.base_url, base_url)) refuseKept(kept, "its address changes");
      // A gateway may be told by a header where to pass a request on to.
      if (entered.headers) refuseKept(kept, "its headers change");
      const filled = withPreset({ ...fields, base_url }, Boolean(kept.length || entered.api_key || entered.headers));
      if ("field" in filled)
        throw new FredicaError<Code>("model_key_required", `${filled.message}. Give api_key.`, {
          fields: [filled.field],
        });

      const secrets: Entry["secrets"] = {};
      for (const field of SECRET_FIELDS) {
        const value = entered[field];
        if (value) secrets[field] = await store(value);
        else if (kept.includes(field)) secrets[field] = before?.secrets[field];
      }
      const model: SavedModel = {
        ...fields,
        base_url,
        has_api_key: secrets.api_key !== undefined,
        header_names: before && kept.includes("headers") ? before.model.header_names : header_names,
        version: (before?.model.version ?? 0) + 1,
        updated_at: Date.now() / 1000,
      };
      return { entries: withEntry(entries, { model, secrets }), answer: model };
    });
  }

  async delete(id: string, options: WriteOptions = {}): Promise<{ id: string }> {
    const { request_id } = checked(savedModelSchemas.deleteRequest, { ...options, id }, "models.delete");
    return changeShelf(this.engineFor(this.tenantId), request_id, id, async (entries) => {
      const others = entries.filter(({ model }) => model.id !== id);
      if (others.length < entries.length) return { entries: others, answer: { id } };
      throw new FredicaError<Code>("model_not_found", `No saved model has the id ${JSON.stringify(id)}.`, { id });
    });
  }

  private async allowedAddress(address: string | undefined): Promise<string> {
    if (!address) throw new FredicaError<Code>("invalid_request", "models.save: give a base_url or a provider.");
    const { tenantId } = this;
    const { allowAddress = () => tenantId === null || isHosted(address) } = this.options;
    if ((await allowAddress(new URL(address), { tenantId })) === true) return address;
    const message = `Models may not be saved with the address ${address}. Choose a hosted provider, or have the host allow it with allowAddress.`;
    throw new FredicaError<Code>("model_address_refused", message, { base_url: address });
  }
}

/** The engine's own wording quotes a wrong value, which here may be a key. */
function checked<Schema extends z.ZodType>(schema: Schema, request: unknown, call: string): z.output<Schema> {
  const { data, error } = schema.safeParse(upToFirstFaults(schema, request));
  if (!error) return data;
  const errors = error.issues.slice(0, MOST_FAULTS).map(({ path, message }) => ({
    code: "invalid_field",
    path,
    message: `${z.core.toDotPath(path) || "The request"}: ${message}.`,
  }));
  throw new FredicaError<Code>("invalid_request", `${call}: ${errors.map(({ message }) => message).join(" ")}`, {
    errors,
  });
}

function refuseStale(id: string, expected: number | null | undefined, current: number): void {
  if ((expected ?? current) === current) return;
  const message = `The model ${JSON.stringify(id)} is at version ${current}, not ${expected}. List it again, then retry.`;
  throw new FredicaError<Code>("version_conflict", message, {
    id,
    expected_version: expected,
    current_version: current,
  });
}

function refuseKept(fields: readonly string[], when: string): void {
  if (fields.length === 0) return;
  const message = `A model's ${fields.join(" and ")} must be entered again when ${when}. Give null to do without.`;
  throw new FredicaError<Code>("model_key_required", message, { fields });
}

function withEntry(entries: Entry[], entry: Entry): Entry[] {
  const byId = new Map(entries.map((each) => [each.model.id, each]));
  for (const { model, secrets } of entry.model.is_default ? entries : []) {
    if (!model.is_default || model.kind !== entry.model.kind) continue;
    byId.set(model.id, { model: { ...model, is_default: false, version: model.version + 1 }, secrets });
  }
  return [...byId.set(entry.model.id, entry).values()];
}
