import { type Definition, type DefinitionSummary, type EditableDefinition, graphOf } from "@fredica/core/model";
import type { UseQueryResult } from "@tanstack/react-query";
import { useCallback } from "react";
import type { KitClient } from "./client";
import { useClient, useKit } from "./fredica-provider";
import { useResource } from "./resources";
import { translated } from "./translation";

const LARGEST_PAGE = 1000;

async function loadDefinitionList(client: KitClient): Promise<DefinitionSummary[]> {
  const all: DefinitionSummary[] = [];
  let cursor: string | null | undefined;
  do {
    const page = await client.definitions.list({ cursor, limit: LARGEST_PAGE });
    all.push(...page.items);
    cursor = page.next_cursor;
  } while (cursor);
  return all;
}

/** Gives a function that numbers a name, if a workflow has it already. */
export function useFreeName(): (name: string) => string {
  const { client } = useKit();
  const { data } = useResource(["definitions", "every"], () => (client ? loadDefinitionList(client) : []), {
    // Each row of the list asks, and must not load it again.
    refetchOnMount: (query) => query.state.isInvalidated,
  });
  return (name) => {
    const taken = new Set(data?.map((each) => each.name));
    let free = name;
    for (let count = 2; taken.has(free); count++) free = `${name} ${count}`;
    return free;
  };
}

/** Every workflow, system ones first. */
export function useDefinitionList(): UseQueryResult<DefinitionSummary[]> {
  const client = useClient();
  const { translate } = useKit();
  const select = useCallback((all: DefinitionSummary[]) => all.map((each) => translated(each, translate)), [translate]);
  return useResource(["definitions", "every"], () => loadDefinitionList(client), { select });
}

interface Runnable {
  /** The version that a start would run, which is the newest that is not a draft, or null if there is none. */
  runs: Definition | null;
  newest: Definition;
}

export async function loadRunnable({ definitions }: KitClient, id: string): Promise<Runnable> {
  const newest = await definitions.get(id);
  if (!newest.draft) return { newest, runs: newest };
  const { items } = await definitions.versions(id, { limit: LARGEST_PAGE });
  const runnable = items.find(({ draft }) => !draft);
  return { newest, runs: runnable ? await definitions.get(id, { version: runnable.version }) : null };
}

export function slotTargets(definition: EditableDefinition): string[] {
  return [...new Set(graphOf(definition).vertices.flatMap(({ node }) => node.sub_def_id ?? []))].sort();
}

type Family = Map<string, Runnable | undefined>;

/** These workflows and all that their slots lead to, by id. One that does not exist is undefined. */
export function useWithSubWorkflows(client: KitClient | undefined, ids: readonly string[]): UseQueryResult<Family> {
  const loadAll = async (): Promise<Family> => {
    const found: Family = new Map();
    const load = async (id: string): Promise<void> => {
      if (found.has(id)) return;
      found.set(id, undefined);
      const child = await loadRunnable(client as KitClient, id).catch((error) => {
        if (error?.code !== "definition_not_found") throw error;
        return undefined;
      });
      found.set(id, child);
      if (child?.runs) await Promise.all(slotTargets(child.runs).map(load));
    };
    await Promise.all(ids.map(load));
    return found;
  };
  return useResource(["definitions", "in-slots", ids], loadAll, {
    enabled: !!client && ids.length > 0,
    placeholderData: (previous) => previous,
  });
}

export function useRunnableDefinition(id: string): UseQueryResult<Definition | null> {
  const client = useClient();
  const { translate } = useKit();
  const select = useCallback((found: Definition | null) => found && translated(found, translate), [translate]);
  return useResource(["definitions", "runnable", id], async () => (await loadRunnable(client, id)).runs, {
    enabled: id !== "",
    gcTime: 0,
    select,
  });
}
