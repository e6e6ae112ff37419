import type { DocumentChange, EngineApi, TaskContext } from "@fredica/core";
import { failure } from "../failure";
import { type Model, withPreset } from "./model";
import type { SavedModel } from "./saved-model";

/**
 * A model, with the names of its secrets. A secret gets a new name each time it is entered and is never overwritten,
 * so whoever has read an address can get only the key that was saved with it, whatever is saved meanwhile.
 */
export interface Entry {
  model: SavedModel;
  secrets: { api_key?: string; headers?: string };
}

/** One owner's models. They share a document, so that there is never more than one default. */
export interface Shelf {
  version: number;
  entries: Entry[];
}

/** A model that a node may choose. */
export interface Candidate extends Model {
  is_default?: boolean;
  /** Gives it with its key and headers, or undefined if the shelf has changed since it was read. */
  unlock?(task: TaskContext): Promise<Model | undefined>;
}

const PLACE = { collection: "llm", id: "models" };

export async function readShelf({ documents }: EngineApi): Promise<Shelf> {
  const stored = await documents.get<Entry[]>(PLACE.collection, PLACE.id);
  return { version: stored?.version ?? 0, entries: stored?.value ?? [] };
}

export function shelfChange({ version }: Shelf, entries: Entry[]): DocumentChange {
  return { ...PLACE, expected_version: version, value: entries };
}

export async function savedCandidates(engine: EngineApi): Promise<Candidate[]> {
  const { version, entries } = await readShelf(engine);
  return entries.map(({ model: saved, secrets }) => {
    const model = withPreset(saved, true) as Model;
    const unlock = async (task: TaskContext): Promise<Model | undefined> => {
      const [api_key, headers] = await Promise.all(
        [secrets.api_key, secrets.headers].map((name) => name && task.secret(name)),
      );
      if ((api_key || !secrets.api_key) && (headers || !secrets.headers)) {
        return { ...model, api_key, headers: headers && JSON.parse(headers) };
      }
      if ((await readShelf(engine)).version !== version) return undefined;
      throw failure("model_invalid", `A secret of model "${model.id}" was deleted. Save the model with its key again.`);
    };
    return { ...model, unlock };
  });
}
