import { LRUCache } from "lru-cache";
import { type Definition, identifierSchema } from "../../model/definition";
import type { JsonSchema } from "../../model/json";
import { quote } from "../../model/suggest";
import { invalidDefinition } from "../../model/validation/validate";
import { Plan, type ValueCheck } from "../../scheduler/plan";
import { type Clock, finishInSlices, nextTurn } from "../clock";
import { compileJsonSchema } from "../json-schema";
import { type Checker, schemasIn } from "./checker";
import { contentOf, type Head, type Library, nodeFieldValues, type Owner, type Pin, searchPath } from "./library";

/** Bounds each cache. A version counts as its nodes and edges, plus a share that keeps tiny ones from piling up. */
const CACHE_WEIGHT = 500_000;
/** Parsing a version of this weight takes about a time slice. */
const LARGE_WEIGHT = 10_000;
const weigh = ({ nodes, edges }: Pick<Definition, "nodes" | "edges">): number => 200 + nodes.length + edges.length;

/** The versions of a set of sub-workflows, looked up as their parents name them. */
class Bundle {
  constructor(private readonly members: ReadonlyMap<string, { pin: Pin; definition: Definition }>) {}

  find(asker: Owner, id: string): { pin: Pin; definition: Definition } | undefined {
    for (const owner of searchPath(asker)) {
      const member = this.members.get(memberKey(owner, id));
      if (member) return member;
    }
    return undefined;
  }
}

const memberKey = (owner: Owner, id: string): string => `${owner}\n${id}`;

/** Turns stored definitions into plans. A run's pins name its definition first, and then every sub-workflow. */
export class Planner {
  private readonly versions = new LRUCache<string, Definition>({ maxSize: CACHE_WEIGHT, sizeCalculation: weigh });
  private readonly plans = new LRUCache<string, Plan>({
    maxSize: CACHE_WEIGHT,
    sizeCalculation: ({ definition }) => weigh(definition),
  });
  private readonly checked = new WeakSet<Plan>();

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
    const cached = this.plans.get(JSON.stringify(pins));
    if (cached && this.checked.has(cached)) return { plan: cached, pins };

    const bundle = await this.read(pins);
    for (const pin of pins) {
      const definition = await this.readVersion(pin);
      const find = (id: string): Definition | undefined => bundle.find(pin[0], id)?.definition;
      const { errors } = await this.checker.check(definition.id, contentOf(definition), find);
      const subject = pin === pins[0] ? "The workflow" : `The sub-workflow ${quote(definition.id)}`;
      if (errors.length > 0) throw invalidDefinition(errors, subject);
    }
    const plan = await this.planPinned(pins);
    this.checked.add(plan);
    return { plan, pins };
  }

  /** The plan of a run that exists. It is not checked again: nothing that happened since may stop the run. */
  async planPinned(pins: readonly Pin[]): Promise<Plan> {
    const key = JSON.stringify(pins);
    let plan = this.plans.get(key);
    if (!plan) {
      plan = await this.compile(pins[0] as Pin, await this.read(pins), new Map());
      this.plans.set(key, plan);
    }
    return plan;
  }

  /** Plans a version that has just been checked and has no slot, so that its first run does neither again. */
  async warm(pin: Pin): Promise<void> {
    this.checked.add(await this.planPinned([pin]));
  }

  /** The sub-workflows that a definition would get if it were started now. */
  async bundleFor(owner: Owner, definition: object): Promise<Bundle> {
    const ids = nodeFieldValues(definition, "sub_def_id").filter((id) => identifierSchema.safeParse(id).success);
    const pins: Pin[] = [];
    await this.pinAll(owner, ids, pins);
    return this.read(pins);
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
    const members = new Map<string, { pin: Pin; definition: Definition }>();
    for (const pin of pins) members.set(memberKey(pin[0], pin[1]), { pin, definition: await this.readVersion(pin) });
    return new Bundle(members);
  }

  private async readVersion(pin: Pin): Promise<Definition> {
    const key = JSON.stringify(pin);
    const cached = this.versions.get(key);
    if (cached) return cached;
    const definition = await this.library.readVersion(pin);
    this.versions.set(key, definition);
    if (weigh(definition) > LARGE_WEIGHT) await nextTurn(this.clock);
    return definition;
  }

  private async compile(pin: Pin, bundle: Bundle, compiled: Map<Pin, Plan>): Promise<Plan> {
    const definition = await this.readVersion(pin);
    const children = new Map<string, Plan>();
    for (const id of nodeFieldValues(definition, "sub_def_id")) {
      const childPin = bundle.find(pin[0], id)?.pin as Pin;
      children.set(id, compiled.get(childPin) ?? (await this.compile(childPin, bundle, compiled)));
    }
    const { input_schema } = definition;
    const checkInputs =
      input_schema === undefined ? undefined : await compileJsonSchema(input_schema, { applyDefaults: true });
    const portChecks = new Map<JsonSchema, ValueCheck>();
    for (const { schema, place } of schemasIn(definition)) {
      if (place.node_id !== undefined) portChecks.set(schema, await compileJsonSchema(schema));
    }
    const key = `${JSON.stringify(pin)}(${[...children.values()].map(({ parts }) => parts.key).join()})`;
    const plan = await finishInSlices(Plan.compile(definition, { key, children, checkInputs, portChecks }), this.clock);
    compiled.set(pin, plan);
    return plan;
  }
}
