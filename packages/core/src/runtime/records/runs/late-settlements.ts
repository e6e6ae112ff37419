import { FrozenJson } from "../../../model/frozen-json";
import type { Settlement } from "../../../scheduler/inheritance";
import type { RunNode } from "../../../scheduler/run-node";
import type { RunState } from "../../../scheduler/run-state";
import type { StoredEvent } from "../../ports/store";
import type { RunLoader } from "./run-loader";

type EffectName = Pick<Settlement, "node_id" | "key">;

/** What became of the uncertain effects that a run took over, if an earlier run of its line has heard since it was resumed. */
export async function lateSettlements(loader: RunLoader, run: RunState): Promise<Settlement[]> {
  const found: Settlement[] = [];
  let open = run.header.lineage_id === null ? [] : uncertainBelow(run.root);
  for (let id: string | null = run.header.id; id !== null && open.length > 0; ) {
    const own = new OwnEffects();
    const state: RunState | undefined = await loader.load(id, { onEvents: own.read });
    if (!state) break;
    open = open.filter(({ node_id, key }) => {
      const ledger = state.root.find(node_id)?.ledger;
      if (!ledger) return false;
      const receipt = ledger.get(key);
      if (ledger.has(key) && !receipt) return !own.has({ node_id, key });
      found.push({ node_id, key, happened: receipt !== undefined, receipt: receipt ?? new FrozenJson("null") });
      return false;
    });
    id = state.header.lineage_id === null ? null : state.header.from_run_id;
  }
  return found;
}

function uncertainBelow({ path, ledger, children }: RunNode): EffectName[] {
  const own = [...(ledger ?? [])].flatMap(([key, receipt]) => (receipt ? [] : [{ node_id: path, key }]));
  return [...own, ...children.flatMap((child) => (child ? uncertainBelow(child) : []))];
}

/** The effects that a run began itself. Those that it took over are on record before their node starts. */
class OwnEffects {
  private readonly byNode = new Map<string | null, Set<string>>();

  readonly read = (events: readonly StoredEvent[]): void => {
    for (const { type, node, detail } of events) {
      if (type === "node.started" && !this.byNode.has(node)) this.byNode.set(node, new Set());
      if (type === "node.effect_begun") this.byNode.get(node)?.add(JSON.parse(detail as string).key);
    }
  };

  has({ node_id, key }: EffectName): boolean {
    return this.byNode.get(node_id)?.has(key) === true;
  }
}
