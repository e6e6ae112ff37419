import type { Definition, DefinitionSummary } from "@fredica/core/model";
import type { UseQueryResult } from "@tanstack/react-query";
import { useCallback } from "react";
import type { KitClient } from "./client";
import { useClient, useKit } from "./fredica-provider";
import { useResource } from "./resources";
import { translated } from "./translation";

const LARGEST_PAGE = 1000;

/** Every workflow, system ones first. */
export function useDefinitionList(): UseQueryResult<DefinitionSummary[]> {
  const client = useClient();
  const { translate } = useKit();
  const select = useCallback((all: DefinitionSummary[]) => all.map((each) => translated(each, translate)), [translate]);
  const load = async (): Promise<DefinitionSummary[]> => {
    const all: DefinitionSummary[] = [];
    let cursor: string | null | undefined;
    do {
      const page = await client.definitions.list({ cursor, limit: LARGEST_PAGE });
      all.push(...page.items);
      cursor = page.next_cursor;
    } while (cursor);
    return all;
  };
  return useResource(["definitions", "every"], load, { select });
}

/** The version that a start would run, which is the newest that is not a draft, or null if there is none. */
export async function loadRunnable({ definitions }: KitClient, id: string): Promise<Definition | null> {
  const newest = await definitions.get(id);
  if (!newest.draft) return newest;
  const { items } = await definitions.versions(id, { limit: LARGEST_PAGE });
  const runnable = items.find(({ draft }) => !draft);
  return runnable ? definitions.get(id, { version: runnable.version }) : null;
}

export function useRunnableDefinition(id: string): UseQueryResult<Definition | null> {
  const client = useClient();
  const { translate } = useKit();
  const select = useCallback((found: Definition | null) => found && translated(found, translate), [translate]);
  return useResource(["definitions", "runnable", id], () => loadRunnable(client, id), {
    enabled: id !== "",
    gcTime: 0,
    select,
  });
}
