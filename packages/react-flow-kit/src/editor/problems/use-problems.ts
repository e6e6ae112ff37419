import { type Definition, type EditableDefinition, validateDefinition } from "@fredica/core/model";
import { useEffect, useMemo, useState } from "react";
import type { KitClient } from "../../provider/client";
import { isSame } from "../../state/compare";
import type { LoadedCatalogue } from "../use-catalogue";
import { type Finding, findingKey, findingsOf, indexProblems, type ProblemIndex } from "./problem-index";

const PAUSE_BEFORE_CHECKING_MS = 120;
const PAUSE_BEFORE_ASKING_MS = 600;
/** The engine's limits are the host's to set, so only the engine can say that one is passed. */
const NO_LIMITS = { subWorkflowDepth: Number.MAX_SAFE_INTEGER };

/** The definition less its positions, once typing has paused. It stays the same object while nodes are only moved. */
function useMeaning(definition: EditableDefinition): object | undefined {
  const [meaning, setMeaning] = useState<object>();
  useEffect(() => {
    const timer = setTimeout(() => {
      const next = { ...definition, nodes: definition.nodes.map(({ position: _, ...node }) => node) };
      setMeaning((before) => (isSame(before, next) ? before : next));
    }, PAUSE_BEFORE_CHECKING_MS);
    return () => clearTimeout(timer);
  }, [definition]);
  return meaning;
}

/** Checks here at each edit, and asks the engine after a pause for what only its executors know. */
export function useProblems(
  client: KitClient | undefined,
  definition: EditableDefinition,
  { id, source_type }: Partial<Definition> = {},
  catalogue: LoadedCatalogue,
  asksEngine: boolean,
): ProblemIndex {
  const meaning = useMeaning(definition);
  const local = useMemo(() => {
    if (!meaning) return [];
    const taskTypes = catalogue.hasTaskTypes ? catalogue.taskTypes.values() : undefined;
    const findSubWorkflow = catalogue.hasSubWorkflows ? catalogue.findSubWorkflow : undefined;
    return findingsOf(validateDefinition({ ...meaning, id }, { taskTypes, findSubWorkflow, limits: NO_LIMITS }));
  }, [meaning, id, catalogue]);

  const [remote, setRemote] = useState<Finding[]>([]);
  useEffect(() => {
    if (!client || !meaning || !asksEngine) return;
    let isCurrent = true;
    const timer = setTimeout(async () => {
      const known = new Set(local.map(findingKey));
      // If the engine cannot be reached, saving will say so.
      const result = await client.definitions.validate({ ...meaning, id, source_type }).catch(() => undefined);
      if (isCurrent) setRemote(result ? findingsOf(result).filter((finding) => !known.has(findingKey(finding))) : []);
    }, PAUSE_BEFORE_ASKING_MS);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [client, meaning, id, source_type, local, asksEngine]);

  return useMemo(() => indexProblems([...local, ...remote]), [local, remote]);
}
