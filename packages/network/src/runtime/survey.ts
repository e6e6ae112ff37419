import type { EngineApi, Pins } from "@fredica/core";
import { checkNetwork } from "../model/check";
import { type Contract, contractOf } from "../model/contract";
import type { Element } from "../model/graph";
import { type Appetite, appetiteOf } from "../model/messages";
import type { NetworkContent } from "../model/network";
import type { NetworkValidation } from "../model/problems";
import { hasCode, isRefusal } from "./errors";

export interface Pinned {
  readonly contract: Contract;
  readonly appetite: Appetite;
  readonly pins: Pins;
}

export interface Survey {
  readonly validation: NetworkValidation;
  /** By workflow id, the very versions that were checked. */
  readonly pinned: ReadonlyMap<string, Pinned>;
}

/** Pins the workflows of these elements, and checks the network against them. */
export async function survey(
  engine: EngineApi,
  network: NetworkContent,
  elements: readonly Element[],
  entryId?: string,
): Promise<Survey> {
  const taskTypes = await engine.taskTypes();
  const pinned = new Map<string, Pinned>();
  const refusals = new Map<string, string>();
  const pin = async (id: string): Promise<void> => {
    try {
      const { definition, pins, guarded } = await engine.runs.pin(id);
      const contract = { ...contractOf(definition, taskTypes), guarded };
      pinned.set(id, { contract, appetite: appetiteOf(definition), pins });
    } catch (error) {
      if (!isRefusal(error)) throw error;
      if (!hasCode(error, "definition_not_found")) refusals.set(id, error.message);
    }
  };
  await Promise.all([...new Set(elements.flatMap(({ workflowId }) => workflowId ?? []))].map(pin));
  return { validation: checkNetwork(network, (id) => pinned.get(id)?.contract ?? refusals.get(id), entryId), pinned };
}
