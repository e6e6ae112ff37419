import { LRUCache } from "lru-cache";
import type { Definition } from "../../../model/definition";
import { Graph } from "../../../model/graph";
import { identifierSchema } from "../../../model/nodes/fields";
import { quote } from "../../../model/suggest";
import { invalidDefinition } from "../../../model/validation/validate";
import { compilePlan } from "../../../scheduler/compile-plan";
import type { Plan } from "../../../scheduler/plan";
import { type Clock, finishInSlices } from "../../ports/clock";
import type { Checker, Groundwork } from "./checker";
import {
  contentOf,
  type Head,
  type Library,
  nodeFieldValues,
  type Owner,
  type Pin,
  type SizedVersion,
  searchPath,
} from "./library";
import { compileSchemasOf } from "./schema-checks";

/** Bounds each cache. */
const CACHE_WEIGHT = 500_000;

/** A version counts as its nodes, edges and text, plus a share that keeps tiny ones from piling up. */
function weigh(versions: readonly SizedVersion[]): number {
  let weight = 0;
  for (const { definition, characters } of versions) {
    weight += 200 + definition.nodes.length + definition.edges.length + Math.ceil(characters / 100);
  }
  // A cache would refuse a heavier one, which would then be read again for each run.
  return Math.min(weight, CACHE_WEIGHT);
}

/** A version, with what checking it has built if it was just checked. */
interface Member extends SizedVersion {
  readonly pin: Pin;
  groundwork?: Groundwork;
  plan?: Plan;
}

/** A set of versions, looked up as their parents name them. */
class Bundle {
  private readonly byKey: ReadonlyMap<string, Member>;

  constructor(readonly members: readonly Member[]) {
    this.byKey = new Map(members.map((member) => [memberKey(member.pin[0], member.pin[1]), member]));
  }

  find(asker: Owner, id: string): Member | undefined {
    for (const owner of searchPath(asker)) {
      const member = this.byKey.get(memberKey(owner, id));
      if (member) return member;
    }
    return undefined;
  }
}

const memberKey = (owner: Owner, id: string): string => `${owner}\n${id}`;

/** Turns stored definitions into plans. A run's pins name its definition first, and then every sub-workflow. */
export class Planner {
  private readonly versions = new LRUCache<string, SizedVersion>({
    maxSize: CACHE_WEIGHT,
    sizeCalculation: (version) => weigh([version]),
  });
  private readonly plans = new LRUCache<string, Plan>({ maxSize: CACHE_WEIGHT });
  private readonly checked = new WeakSet<Plan>();
  private readonly underWay = new Map<string, Promise<Plan>>();

  constructor(
    private readonly library: Library,
    private readonly checker: Checker,
    private readonly clock: Clock,
  ) {}

  /** Pins the newest version of a definition that can run, and checks it again with its sub-workflows as they are now. */
  async planNewest({ owner, summary, runnable }: Head): Promise<{ plan: Plan; pins: readonly Pin[] }> {
    if (!runnable) {
      const message = "It has only drafts, and a draft never runs. Save it without draft: true.";
      throw invalidDefinition([{ code: "invalid_field", message, path: ["draft"] }]);
    }
    const pins: Pin[] = [[owner, summary.id, runnable.version]];
    if (runnable.uses.length > 0) await this.pinAll(owner, runnable.uses, pins);
    return this.planChecked(pins);
  }

  async planChecked(pins: readonly Pin[]): Promise<{ plan: Plan; pins: readonly Pin[] }> {
    const key = JSON.stringify(pins);
    const cached = this.plans.get(key);
    if (cached && this.checked.has(cached)) return { plan: cached, pins };
    return { plan: await this.shared(`checked ${key}`, () => this.checkAndPlan(pins)), pins };
  }

  private async checkAndPlan(pins: readonly Pin[]): Promise<Plan> {
    const bundle = await this.read(pins);
    for (const member of bundle.members) {
      const { pin, definition } = member;
      const find = (id: string): Definition | undefined => bundle.find(pin[0], id)?.definition;
      const { errors, groundwork } = await this.checker.check(definition.id, contentOf(definition), find);
      const subject = pin === pins[0] ? "The workflow" : `The sub-workflow ${quote(definition.id)}`;
      if (errors.length > 0) throw invalidDefinition(errors, subject);
      member.groundwork = groundwork;
    }
    const plan = await this.planOf(bundle);
    this.checked.add(plan);
    return plan;
  }

  /** The plan of a run that exists. It is not checked again: nothing that happened since may stop the run. */
  async planPinned(pins: readonly Pin[]): Promise<Plan> {
    const key = JSON.stringify(pins);
    return this.plans.get(key) ?? this.shared(key, async () => this.planOf(await this.read(pins)));
  }

  /** Plans a version that has just been checked and has no slot, so that its first run does neither again. */
  async warm(pin: Pin, version: SizedVersion, groundwork: Groundwork): Promise<void> {
    // An editor saves often, and most of its versions never run.
    const replaced: Pin = [pin[0], pin[1], pin[2] - 1];
    this.versions.delete(JSON.stringify(replaced));
    this.plans.delete(JSON.stringify([replaced]));
    this.versions.set(JSON.stringify(pin), version);
    this.checked.add(await this.planOf(new Bundle([{ ...version, pin, groundwork }])));
  }

  /** The sub-workflows that a definition would get if it were started now. */
  async bundleFor(owner: Owner, definition: object): Promise<Bundle> {
    const ids = nodeFieldValues(definition, "sub_def_id").filter((id) => identifierSchema.safeParse(id).success);
    const pins: Pin[] = [];
    await this.pinAll(owner, ids, pins);
    return this.read(pins);
  }

  /** The ids that a workflow's slots name, and those that their slots name. It reads no version. */
  async idsUsedBy(owner: Owner, id: string): Promise<string[]> {
    const ids = new Set([id]);
    for (const each of ids)
      for (const used of (await this.library.find(owner, each))?.runnable?.uses ?? []) ids.add(used);
    return [...ids].slice(1);
  }

  /** Runs that start or load together would otherwise each do the whole job, and each take a slice of every turn. */
  private shared(key: string, job: () => Promise<Plan>): Promise<Plan> {
    const plan = this.underWay.get(key) ?? job().finally(() => this.underWay.delete(key));
    this.underWay.set(key, plan);
    return plan;
  }

  private async pinAll(owner: Owner, ids: readonly string[], pins: Pin[]): Promise<void> {
    const pinned = new Set(pins.map(([pinOwner, id]) => memberKey(pinOwner, id)));
    const wanted = ids.map((id): [Owner, string] => [owner, id]);
    for (const [asker, id] of wanted) {
      const head = await this.library.find(asker, id);
      if (!head?.runnable || pinned.has(memberKey(head.owner, id))) continue;
      pinned.add(memberKey(head.owner, id));
      pins.push([head.owner, id, head.runnable.version]);
      for (const used of head.runnable.uses) wanted.push([head.owner, used]);
    }
  }

  private async read(pins: readonly Pin[]): Promise<Bundle> {
    const members: Member[] = [];
    for (const pin of pins) {
      const key = JSON.stringify(pin);
      const version = this.versions.get(key) ?? (await this.library.readSized(pin));
      this.versions.set(key, version);
      members.push({ ...version, pin });
    }
    return new Bundle(members);
  }

  private async planOf(bundle: Bundle): Promise<Plan> {
    const key = JSON.stringify(bundle.members.map(({ pin }) => pin));
    const plan = this.plans.get(key) ?? (await this.compile(bundle.members[0] as Member, bundle));
    this.plans.set(key, plan, { size: weigh(bundle.members) });
    return plan;
  }

  private async compile(member: Member, bundle: Bundle): Promise<Plan> {
    const { pin, definition } = member;
    const children = new Map<string, Plan>();
    for (const id of nodeFieldValues(definition, "sub_def_id")) {
      const child = bundle.find(pin[0], id) as Member;
      children.set(id, child.plan ?? (await this.compile(child, bundle)));
    }
    const { graph, schemas } = member.groundwork ?? (await this.layGroundwork(definition));
    const { checkInputs, portChecks } = schemas;
    const key = `${JSON.stringify(pin)}(${[...children.values()].map(({ parts }) => parts.key).join()})`;
    const parts = { key, children, checkInputs, portChecks };
    member.plan = await finishInSlices(compilePlan(definition, graph, parts), this.clock);
    return member.plan;
  }

  private async layGroundwork(definition: Definition): Promise<Groundwork> {
    const schemas = await compileSchemasOf(definition, this.clock);
    if (schemas.errors[0]) throw new Error(schemas.errors[0].message);
    return { graph: await finishInSlices(Graph.build(definition.nodes, definition.edges), this.clock), schemas };
  }
}
