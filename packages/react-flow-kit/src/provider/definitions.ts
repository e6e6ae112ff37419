import type { Definition, DefinitionSummary } from "@fredica/core/model";
import type { UseQueryResult } from "@tanstack/react-query";
import { useClient } from "./fredica-provider";
import { useResource } from "./resources";

const LARGEST_PAGE = 1000;

/** Every workflow, system ones first. */
export function useDefinitionList(): UseQueryResult<DefinitionSummary[]> {
  const client = useClient();
  return useResource(["definitions", "every"], async () => {
    const all: DefinitionSummary[] = [];
    let cursor: string | null | undefined;
    do {
      const page = await client.definitions.list({ cursor, limit: LARGEST_PAGE });
      all.push(...page.items);
      cursor = page.next_cursor;
    } while (cursor);
    return all;
  });
}

/** The version that a start would run, which is the newest that is not a draft, or null if there is none. */
export function useRunnableDefinition(id: string): UseQueryResult<Definition | null> {
  const client = useClient();
  const load = async (): Promise<Definition | null> => {
    const newest = await client.definitions.get(id);
    if (!newest.draft) return newest;
    const { items } = await client.definitions.versions(id, { limit: LARGEST_PAGE });
    const runnable = items.find(({ draft }) => !draft);
    return runnable ? client.definitions.get(id, { version: runnable.version }) : null;
  };
  return useResource(["definitions", "runnable", id], load, { enabled: id !== "", gcTime: 0 });
}
