import { uuidv7 } from "uuidv7";
import type { Definition } from "../../../model/definition";
import { FredicaError, messageOf } from "../../../model/errors";
import { FrozenJson } from "../../../model/frozen-json";
import type { JsonObject } from "../../../model/json";
import { hasEnded, type Run } from "../../../model/run";
import { didYouMean, quote } from "../../../model/suggest";
import { keepUntouched } from "../../../scheduler/inherit-across-versions";
import { inheritForStart, keepSettled, settleEffects } from "../../../scheduler/inheritance";
import { checkMocks } from "../../../scheduler/mocks";
import { admitInputs, freezeInputs } from "../../../scheduler/payload";
import type { Plan } from "../../../scheduler/plan";
import { RunState } from "../../../scheduler/run-state";
import { NO_DETAIL, Step } from "../../../scheduler/step";
import { answerTo } from "../../commit/calls";
import type { Committer } from "../../commit/committer";
import type { Caller, Opening } from "../../commit/order";
import type { Tracing } from "../../commit/tracing";
import type { Settings } from "../../ports/settings";
import { type Library, type Owner, ownerOf, type Pin, searchPath } from "../../records/definitions/library";
import type { Planner } from "../../records/definitions/planner";
import { versionConflict } from "../../records/request-checks";
import { lateSettlements } from "../../records/runs/late-settlements";
import type { DocumentHandle, PinnedHeader } from "../../records/runs/run-codec";
import type { RunLoader } from "../../records/runs/run-loader";
import type { TaskCatalog } from "../../records/task-catalog";
import { type FrozenResume, type FrozenStart, freezeData } from "./requests";

export interface RunOpenerParts {
  readonly settings: Settings;
  readonly library: Library;
  readonly planner: Planner;
  readonly catalog: TaskCatalog;
  readonly loader: RunLoader;
  readonly tracing: Tracing;
  readonly committer: Committer;
}

/** What a start can have that no request carries. */
export interface StartExtras {
  readonly pins?: readonly Pin[] | undefined;
  readonly keptBy?: DocumentHandle | undefined;
  readonly scheduleId?: string;
}

/** Checks a start or a resume, and makes its run. */
export class RunOpener {
  constructor(private readonly parts: RunOpenerParts) {}

  /** Stores a new run together with documents. Gives undefined, and stores nothing, if one of those has changed. */
  create(opening: Opening, documents: Caller["documents"]): Promise<Run | undefined> {
    return answerTo(documents, (caller) => this.parts.committer.create(opening, caller));
  }

  async openStart(tenantId: string | null, request: FrozenStart, extras: StartExtras = {}): Promise<Opening> {
    const { settings, library, planner, loader, tracing } = this.parts;
    const { limits } = settings.host;
    const {
      workflow_def_id,
      expected_version,
      from_run_id = null,
      start_node_id = null,
      target_node_id = null,
    } = request;
    if (request.context && start_node_id === null) {
      throw new FredicaError(
        "invalid_request",
        "runs.start: context is used only with start_node_id. Add one, or remove it.",
      );
    }
    const owner = ownerOf(tenantId);
    const { plan, pins } = extras.pins
      ? await planner.planChecked(ownPins(extras.pins, owner, workflow_def_id))
      : await planner.planNewest(await library.require(owner, workflow_def_id));
    const version = (pins[0] as Pin)[2];
    if (expected_version && expected_version !== version)
      throw versionConflict(workflow_def_id, expected_version, version);
    checkIntent(plan, request);
    checkNodeId(plan, "start_node_id", start_node_id);
    checkNodeId(plan, "target_node_id", target_node_id);

    const source = from_run_id === null ? undefined : await loader.require(from_run_id, { tenantId });
    if (source) checkSource(source, plan.definition as Definition, tenantId);
    if (source?.header.dry_run && !request.dry_run) {
      const message =
        "from_run_id is a dry run, whose results a real run never takes. Start afresh, or from a real run.";
      throw new FredicaError("invalid_request", message);
    }
    const inputs = admitInputs(request.inputs ?? freezeInputs(source?.given.inputs ?? {}, limits), plan, limits);
    const hasOwnMaterial = Boolean(request.material ?? request.material_id);
    const material = hasOwnMaterial
      ? await materialOf(settings, tenantId, request)
      : JSON.stringify(source?.given.material ?? null);

    const now = settings.clock.now();
    const header: PinnedHeader = {
      id: uuidv7(),
      tenant_id: tenantId,
      workflow_def_id,
      workflow_def_ver: version,
      material_id: (hasOwnMaterial ? request.material_id : source?.header.material_id) ?? null,
      target_node_id,
      start_node_id,
      from_run_id,
      priority: request.priority ?? 0,
      business_date: request.business_date ?? source?.header.business_date ?? new Date(now).toISOString().slice(0, 10),
      schedule_id: extras.scheduleId ?? null,
      dry_run: request.dry_run === true,
      created_at: now / 1000,
      lineage_id: null,
      pins,
      kept_by: extras.keptBy,
      owner: settings.owner,
    };
    tracing.started(header, plan);
    const mocks = request.mocks ? `,"mocks":${request.mocks.text}` : "";
    const given = new FrozenJson(`{"inputs":${inputs.text},"material":${material}${mocks}}`);
    return () => {
      const step = firstStep(settings, header, plan, given, now);
      if (start_node_id !== null) inheritForStart(step, source, request.context ?? {});
      return step;
    };
  }

  async openResume(source: RunState, request: FrozenResume): Promise<Opening> {
    const { settings, library, planner, catalog, tracing } = this.parts;
    const { target_node_id = null, settle, version, execute } = request;
    const earlier = source.header as PinnedHeader;
    const { id, lineage_id, tenant_id, workflow_def_id, dry_run } = earlier;
    if (!hasEnded(source.status)) throw runNotEnded(id, "resumed");
    const { plan, pins } = version
      ? await planner.planNewest(await library.require(ownerOf(tenant_id), workflow_def_id))
      : { plan: source.plan, pins: earlier.pins };
    const isEdited = plan.parts.key !== source.plan.parts.key;
    if (!source.plan.isGuarded && !dry_run) checkIntent(plan, { execute });
    checkNodeId(plan, "start_node_id", earlier.start_node_id);
    checkNodeId(plan, "target_node_id", target_node_id);
    const given = isEdited ? admitGiven(source, plan, settings) : (source.root.input as FrozenJson);
    const taskTypes = isEdited ? await catalog.all() : [];
    const late = await lateSettlements(this.parts.loader, source);
    const repeatable = new Set(taskTypes.filter(({ effects }) => effects !== "once").map(({ type }) => type));

    const now = settings.clock.now();
    const header: PinnedHeader = {
      ...earlier,
      id: uuidv7(),
      workflow_def_ver: (pins[0] as Pin)[2],
      from_run_id: id,
      lineage_id: lineage_id ?? id,
      target_node_id,
      created_at: now / 1000,
      pins,
      owner: settings.owner ?? earlier.owner,
    };
    tracing.started(header, plan);
    return () => {
      const step = firstStep(settings, header, plan, given, now);
      if (isEdited) keepUntouched(step, source, repeatable);
      else keepSettled(step, source.root, step.state.root);
      settleEffects(step, settle, late);
      return step;
    };
  }
}

function checkIntent(plan: Plan, { dry_run, execute, mocks }: Partial<FrozenStart>): void {
  if (dry_run && execute) throw new FredicaError("invalid_request", "runs.start: give dry_run or execute, not both.");
  if (mocks && !dry_run) {
    throw new FredicaError(
      "invalid_request",
      "runs.start: mocks are only for a dry run. Add dry_run: true, or remove them.",
    );
  }
  if (mocks) checkMocks(plan, mocks.value as JsonObject);
  if (plan.isGuarded && !dry_run && !execute) {
    const subject = plan.definition.guarded ? "is guarded" : "has a guarded sub-workflow";
    const message = `${quote(plan.definition.name)} ${subject}. Start it with dry_run: true to see what it would do, or with execute: true to do it.`;
    throw new FredicaError("execute_required", message);
  }
}

function ownPins(pins: readonly Pin[], owner: Owner, workflowDefId: string): readonly Pin[] {
  if (pins[0]?.[1] === workflowDefId && pins.every(([pinOwner]) => searchPath(owner).includes(pinOwner))) return pins;
  throw new FredicaError("invalid_request", "runs.start: pins must come from runs.pin, for this workflow and tenant.");
}

/** What a run was given, with its inputs checked against another version. */
function admitGiven({ given }: RunState, plan: Plan, { host: { limits } }: Settings): FrozenJson {
  const inputs = admitInputs(freezeInputs(given.inputs, limits), plan, limits).value;
  return new FrozenJson(JSON.stringify({ ...given, inputs }));
}

export function runNotEnded(id: string, action: string): FredicaError {
  return new FredicaError(
    "run_not_ended",
    `The run ${quote(id)} cannot be ${action} until it ends. Wait for it, or cancel it.`,
    { id },
  );
}

function firstStep(settings: Settings, header: RunState["header"], plan: Plan, given: FrozenJson, now: number): Step {
  const state = new RunState(header, plan);
  const { start_node_id, target_node_id } = header;
  const start = start_node_id === null ? undefined : plan.find(start_node_id);
  if (start && !state.covers(state.root, start.vertex)) {
    const message = `The target ${quote(`${target_node_id}`)} does not come after the start node ${quote(start.definition.id)}. Pick one that does.`;
    throw new FredicaError("invalid_request", message);
  }
  const step = new Step(state, settings.host, now);
  step.record("run.started", state.root, NO_DETAIL, step.fitted(given));
  return step;
}

function checkNodeId({ graph }: Plan, field: string, id: string | null): void {
  if (id === null || graph.byId.has(id)) return;
  const message = `${field} is ${quote(id)}, which is not a top-level node of the workflow.${didYouMean(id, graph.byId.keys())}`;
  throw new FredicaError("invalid_request", message, { [field]: id });
}

/** Another workflow's nodes may have the same ids and mean something else. */
function checkSource({ header }: RunState, { id, parent_def_id }: Definition, tenantId: string | null): void {
  if (header.tenant_id === tenantId && [id, parent_def_id].includes(header.workflow_def_id)) return;
  const message = `from_run_id is a run of ${quote(header.workflow_def_id)}. It must be a run of this workflow or of its parent, by the same tenant.`;
  throw new FredicaError("invalid_request", message);
}

async function materialOf(settings: Settings, tenantId: string | null, request: FrozenStart): Promise<string> {
  if (request.material) return request.material.text;
  // With no lookup, the id is only a label to list runs by.
  if (!settings.materials) return "null";
  const id = request.material_id as string;
  let material: object | null | undefined;
  try {
    material = await settings.materials(id, { tenantId });
  } catch (cause) {
    throw new FredicaError(
      "material_unavailable",
      `Looking up the material ${quote(id)} failed: ${messageOf(cause)}`,
      { id },
      { cause },
    );
  }
  if (!material) throw new FredicaError("material_not_found", `There is no material with the id ${quote(id)}.`, { id });
  return freezeData(material, "The material", settings.host.limits).text;
}
