import type { Definition, RunDefinitions } from "../../../model/definition";
import { FredicaError } from "../../../model/errors";
import type { RunEvent } from "../../../model/events";
import { hasEnded, type NodeRecord, type Run, type RunSummary } from "../../../model/run";
import { quote } from "../../../model/suggest";
import { viewOfNode } from "../../../scheduler/run-view";
import { answerTo } from "../../commit/calls";
import type { Attempt } from "../../execution/attempt";
import { writeOne } from "../../ports/guarded-store";
import type { Settings } from "../../ports/settings";
import type { Page, RunCursor, RunHead, StoredRun } from "../../ports/store";
import { ownerOf, type Pin } from "../../records/definitions/library";
import type { Receipt } from "../../records/receipts";
import {
  badCursor,
  checkId,
  DEFAULT_PAGE_SIZE,
  type WriteOptions,
  writeOptionsSchema,
} from "../../records/request-checks";
import { followLine, type RunName, refuseIfCarriedOn, resumeMark, takenOverBy } from "../../records/runs/resumes";
import type { DocumentHandle } from "../../records/runs/run-codec";
import { decodeHeader, decodeSummary } from "../../records/runs/run-codec";
import { definitionsOf } from "../../records/runs/run-definitions";
import { isVisible, runNotFound } from "../../records/runs/run-loader";
import {
  eventsSchema,
  type FrozenStart,
  freezeData,
  freezeResume,
  freezeStart,
  nodeIdSchema,
  type ResumeOptions,
  type RunQuery,
  resumeSchema,
  runQuerySchema,
  type StartRunRequest,
  startSchema,
  waitSchema,
} from "../../services/runs/requests";
import { runNotEnded } from "../../services/runs/run-opener";
import { checkCall } from "../check-call";
import type { Parts } from "../start";
import { type EventsOptions, followRun, type WaitOptions, waitForRun } from "./follow";
import { outlastShares } from "./outlast-shares";
import { type PruneRequest, type PruneResult, pruneRuns } from "./prune";
import { type FoundRun, type RunSearch, searchRuns, searchSchema } from "./search";
import { type SignalRequest, signalRun, signalSchema } from "./signal";

/** The versions of a workflow and of its sub-workflows, as JSON that only the engine reads. */
export type Pins = readonly Pin[];

export interface PinnedWorkflow {
  definition: Definition;
  /** It or a sub-workflow is guarded. */
  guarded: boolean;
  pins: Pins;
}

export interface StartOptions {
  /** From `runs.pin`: runs those versions, whatever has been edited or deleted since. */
  pins?: Pins;
  /** From `documents.handle`: no prune takes the run while that document exists. */
  keptBy?: DocumentHandle;
}

type RunParts = Pick<
  Parts,
  | "store"
  | "clock"
  | "receipts"
  | "library"
  | "planner"
  | "loader"
  | "hub"
  | "relay"
  | "committer"
  | "dispatcher"
  | "watcher"
  | "opener"
>;

/** `engine.runs`. */
export class Runs {
  /** @internal */
  constructor(
    private readonly parts: () => Promise<RunParts>,
    private readonly settings: Settings,
    private readonly tenantId: string | null,
  ) {}

  /** Resolves once the run is stored. */
  async start(request: StartRunRequest, { pins, keptBy }: StartOptions = {}): Promise<Run> {
    checkCall("runs.start", startSchema, request);
    const frozen = freezeStart(request, this.settings.host.limits);
    const parts = await this.parts();
    return this.write(parts, frozen.request_id, ["runs.start", frozen], async (receipt) => {
      const opening = await parts.opener.openStart(this.tenantId, frozen, { pins, keptBy });
      return parts.opener.create(
        opening,
        frozen.from_run_id ? await this.withTakeOver(parts, frozen, receipt) : receipt,
      );
    });
  }

  /** The versions that a start would use now, checked as it would check them, for later starts to share. */
  async pin(workflowDefId: string): Promise<PinnedWorkflow> {
    checkId(workflowDefId, "runs.pin");
    const { library, planner } = await this.parts();
    const { plan, pins } = await planner.planNewest(await library.require(ownerOf(this.tenantId), workflowDefId));
    return { definition: await library.readVersion(pins[0] as Pin), guarded: plan.isGuarded, pins };
  }

  /** Starts a new run that does what an ended one left. Each run can be carried on once. */
  async resume(id: string, options: ResumeOptions = {}): Promise<Run> {
    checkId(id, "runs.resume");
    checkCall("runs.resume", resumeSchema, options);
    const frozen = freezeResume(options, this.settings.host.limits);
    const parts = await this.parts();
    return this.write(parts, frozen.request_id, ["runs.resume", id, frozen], async (receipt) => {
      const source = await parts.loader.require(id, { tenantId: this.tenantId });
      await refuseIfCarriedOn(parts.store, source.header);
      return parts.opener.create(
        await parts.opener.openResume(source, frozen),
        withMark(parts, source.header, receipt),
      );
    });
  }

  /** Answers an approval that is waiting. Resolves once the answer is stored. */
  async signal(request: SignalRequest): Promise<Run> {
    checkCall("runs.signal", signalSchema, request);
    const { run_id, node_id, request_id } = request;
    const value = freezeData(request.value, "The value", this.settings.host.limits);
    const parts = await this.parts();
    return this.write(parts, request_id, ["runs.signal", run_id, node_id, value], async (receipt) => {
      await this.headOf(parts, run_id);
      return signalRun(parts.committer, { run_id, node_id }, value, receipt);
    });
  }

  /** Resolves once the cancel is stored. A run that has ended is returned unchanged. */
  async cancel(id: string, options: WriteOptions = {}): Promise<Run> {
    checkId(id, "runs.cancel");
    checkCall("runs.cancel", writeOptionsSchema, options);
    const { request_id } = options;
    const parts = await this.parts();
    return this.write(parts, request_id, ["runs.cancel", id], async (receipt) => {
      await this.headOf(parts, id);
      return answerTo(receipt, (caller) => parts.committer.submit(id, { apply: (step) => step.cancel(), caller }));
    });
  }

  async get(id: string): Promise<Run> {
    checkId(id, "runs.get");
    const { loader, dispatcher } = await this.parts();
    const run = await loader.view(id, { tenantId: this.tenantId });
    addLiveProgress(run.nodes, dispatcher.attemptsOf(id));
    return run;
  }

  /** A run without its inputs, results or nodes. It costs the same however large the run is. */
  async summary(id: string): Promise<RunSummary> {
    checkId(id, "runs.summary");
    return decodeSummary(await this.storedRun(await this.parts(), id));
  }

  /** The run that carried this one on, or the last in a line of such runs, or else the run itself. */
  async latest(id: string): Promise<RunSummary> {
    checkId(id, "runs.latest");
    const parts = await this.parts();
    return (await followLine(parts.store, decodeSummary(await this.storedRun(parts, id)))).latest;
  }

  /** One node's record, by its full path. */
  async node(id: string, nodeId: string): Promise<NodeRecord> {
    checkId(id, "runs.node");
    checkCall("runs.node", nodeIdSchema, { nodeId });
    const { loader, dispatcher } = await this.parts();
    const record = await loader.read(id, { tenantId: this.tenantId }, (state) => viewOfNode(state, nodeId));
    if (!record) {
      const message = `The run ${quote(id)} has not reached a node ${quote(nodeId)}.`;
      throw new FredicaError("node_not_found", message, { id, node_id: nodeId });
    }
    addLiveProgress([record], dispatcher.attemptsOf(id));
    return record;
  }

  /** The versions that the run pinned, whatever has been edited or deleted since. */
  async definitions(id: string): Promise<RunDefinitions> {
    checkId(id, "runs.definitions");
    const parts = await this.parts();
    return definitionsOf(parts.library, decodeHeader(await this.storedRun(parts, id)));
  }

  /** Newest first, without inputs, results or nodes. */
  async list(query: RunQuery = {}): Promise<Page<RunSummary>> {
    checkCall("runs.list", runQuerySchema, query);
    const { store } = await this.parts();
    const { items, next_cursor } = await store.listRuns({
      tenant_id: this.tenantId ?? undefined,
      workflow_def_id: query.workflow_def_id ?? undefined,
      material_id: query.material_id ?? undefined,
      status: query.status ?? undefined,
      cursor: checkedCursor(query.cursor),
      limit: query.limit ?? DEFAULT_PAGE_SIZE,
    });
    return { items: items.map(decodeSummary), next_cursor };
  }

  /**
   * As `list`, with more ways to narrow it and a preview of each run's inputs. It costs more the further back it looks.
   *
   * @example
   * const { items } = await engine.runs.search({ status: "failed", carried_on: false, text: "A-17" });
   */
  async search(query: RunSearch = {}): Promise<Page<FoundRun>> {
    checkCall("runs.search", searchSchema, query);
    return searchRuns(await this.parts(), this.tenantId, { ...query });
  }

  /** The run when it has ended, whatever its status and whichever process ran it. */
  async wait(id: string, options: WaitOptions = {}): Promise<Run> {
    checkId(id, "runs.wait");
    checkCall("runs.wait", waitSchema, options);
    return waitForRun(await this.parts(), id, this.tenantId, options);
  }

  /** The run's stored events, and then new ones as they come, until it ends. */
  async *events(id: string, options: EventsOptions = {}): AsyncGenerator<RunEvent, void, undefined> {
    checkId(id, "runs.events");
    checkCall("runs.events", eventsSchema, options);
    yield* followRun(await this.parts(), id, this.tenantId, options);
  }

  /** Removes a run that has ended, with its results and events. Runs that inherited from it keep their own copies. */
  async delete(id: string, options: WriteOptions = {}): Promise<void> {
    checkId(id, "runs.delete");
    checkCall("runs.delete", writeOptionsSchema, options);
    const { request_id } = options;
    const parts = await this.parts();
    await parts.receipts.write<null, true>(this.tenantId, {
      requestId: request_id,
      body: ["runs.delete", id],
      replay: () => true,
      attempt: async (receipt) => {
        const summary = decodeSummary(await this.storedRun(parts, id));
        if (!hasEnded(summary.status)) throw runNotEnded(id, "deleted");
        await outlastShares(parts, summary);
        return (await writeOne(parts.store, { deleteRun: id, documents: receipt(null) })) || undefined;
      },
    });
  }

  /** Deletes old runs that have ended, a few at a time. */
  async prune(request: PruneRequest): Promise<PruneResult> {
    return pruneRuns(await this.parts(), this.tenantId, request);
  }

  /** A start that takes only the material of a run, or that is a dry run of a real one, leaves it as it is. */
  private async withTakeOver(
    parts: RunParts,
    request: FrozenStart,
    receipt: Receipt<RunCursor>,
  ): Promise<Receipt<RunCursor>> {
    const source = decodeSummary(await this.storedRun(parts, request.from_run_id as string));
    const goesOn = source.dry_run === Boolean(request.dry_run) && (request.start_node_id || !request.inputs);
    const taken = goesOn && (await takenOverBy(parts.store, source));
    return taken ? withMark(parts, taken, receipt) : receipt;
  }

  private async storedRun({ store }: RunParts, id: string): Promise<StoredRun> {
    const found = await store.readRun(id, { limit: 1, light: true });
    if (!found || !isVisible(found.run, this.tenantId)) throw runNotFound(id);
    return found.run;
  }

  private async headOf({ store }: RunParts, id: string): Promise<RunHead> {
    const [head] = await store.readRunHeads([id]);
    if (!head || !isVisible(head, this.tenantId)) throw runNotFound(id);
    return head;
  }

  private write(
    parts: RunParts,
    requestId: string | null | undefined,
    body: unknown,
    attempt: (receipt: Receipt<RunCursor>) => Promise<Run | undefined>,
  ): Promise<Run> {
    const replay = ({ id, seq }: RunCursor): Promise<Run> => parts.loader.view(id, { upTo: seq });
    return parts.receipts.write(this.tenantId, { requestId, body, attempt, replay });
  }
}

function withMark({ clock }: RunParts, carried: RunName, receipt: Receipt<RunCursor>): Receipt<RunCursor> {
  return (cursor) => [resumeMark(carried, cursor.id, clock.now()), ...receipt(cursor)];
}

/** Progress is never stored, so only the process that runs a task knows it. */
function addLiveProgress(records: readonly NodeRecord[], attempts: ReadonlyMap<string, Attempt> | undefined): void {
  if (attempts) for (const record of records) record.progress ??= attempts.get(record.node_def_id)?.progress ?? null;
}

function checkedCursor(cursor: string | null | undefined): string | undefined {
  if (cursor === null || cursor === undefined) return undefined;
  if (/^\d{1,15}$/.test(cursor)) return cursor;
  throw badCursor("runs.list");
}
