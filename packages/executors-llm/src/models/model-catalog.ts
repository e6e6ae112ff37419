import { FredicaError, hasPlaceholder, type Json, type PayloadProblem, type TaskContext } from "@fredica/core";
import * as z from "zod";
import { failure, type LlmErrorCode } from "../failure";
import type { Capability } from "./capability";
import { type LlmModel, type Model, type ModelKind, modelList } from "./model";
import type { SavedModels } from "./saved-models";
import { type Candidate, savedCandidates } from "./saved-shelf";

/** A list, or a function that is asked for one at each attempt. The first model of each kind is its default. */
export type ModelSource =
  readonly LlmModel[] | ((asker: { tenantId: string | null }) => readonly LlmModel[] | Promise<readonly LlmModel[]>);

/** What a node asks of its model. `capabilities` maps each one to the payload field that calls for it. */
export interface Needs {
  kind: ModelKind;
  capabilities?: ReadonlyMap<Capability, string>;
  /** The fields that `extra_body` sets, and those that any model of this kind lets it set. */
  extraFields?: { given: readonly string[]; allowed: readonly string[] };
}

type Problem = PayloadProblem & { code: LlmErrorCode };

export const modelId = z.string().nullish().describe("The id of one of the host's models. Default: its first");

/** The host's models, and the choice of one for a node. */
export class ModelCatalog {
  readonly #source: Model[] | Exclude<ModelSource, readonly LlmModel[]>;
  readonly #saved: SavedModels | undefined;

  constructor(source: ModelSource, saved?: SavedModels) {
    this.#saved = saved;
    this.#source =
      typeof source === "function" ? source : parse(source, (message) => new FredicaError("invalid_options", message));
  }

  /** What is known of a model. It cannot be called, as a saved one comes without its key. */
  async find(id: string | null | undefined, kind: ModelKind, task: TaskContext): Promise<Model | undefined> {
    return pick(await this.#list(task), id, kind);
  }

  async require(id: string | null | undefined, needs: Needs, task: TaskContext): Promise<Model> {
    const models = await this.#list(task);
    const model = pick(models, id, needs.kind);
    if (!model) throw failure("model_not_found", notFound(models, id, needs.kind));
    const [problem] = shortcomings(model, needs);
    if (problem) throw failure(problem.code, problem.message);
    if (!model.unlock) return model;
    // If it was saved again a moment ago, its key may belong to another address by now, so all is read afresh.
    return (await model.unlock(task)) ?? this.require(id, needs, task);
  }

  /** What `require` would refuse, as far as that can be known before a run. */
  check(id: Json | undefined, needs: Needs): PayloadProblem[] {
    const models = this.#source;
    if (this.#saved || !Array.isArray(models) || (id != null && (typeof id !== "string" || hasPlaceholder(id))))
      return [];
    const model = pick(models, id, needs.kind);
    if (model) return shortcomings(model, needs);
    // A workflow may skip its model steps on a host that has none, so it must still be able to start there.
    const severity = id ? "error" : "warning";
    return [{ code: "model_not_found", message: notFound(models, id, needs.kind), path: ["model_id"], severity }];
  }

  async #list({ tenantId }: TaskContext): Promise<Candidate[]> {
    const source = this.#source;
    const configured = Array.isArray(source)
      ? source
      : parse(await source({ tenantId }), (message) => failure("model_invalid", message));
    if (!this.#saved) return configured;
    const saved = await savedCandidates(this.#saved.engineFor(tenantId));
    // A later entry takes the place of an earlier one with its id.
    const byId = new Map<string, Candidate>();
    for (const model of [...saved.filter(({ is_default }) => is_default), ...configured, ...saved])
      byId.set(model.id, model);
    return [...byId.values()];
  }
}

function parse(models: unknown, refusal: (message: string) => Error): Model[] {
  const { data, error } = modelList.safeParse(models);
  if (data) return data;
  const problems = error.issues.map(({ path, message }) => `${z.core.toDotPath(["models", ...path])}: ${message}.`);
  throw refusal(problems.join(" "));
}

function pick(models: Candidate[], id: string | null | undefined, kind: ModelKind): Candidate | undefined {
  return models.find((model) => model.kind === kind && (!id || model.id === id));
}

function notFound(models: Model[], id: string | null | undefined, kind: ModelKind): string {
  const ids = models.filter((model) => model.kind === kind).map((model) => `"${model.id}"`);
  const fix = ids.length
    ? `Choose one of ${ids.join(", ")}.`
    : `Save one, or add one to \`models\` in llmExecutors()${kind === "image" ? ', with kind: "image"' : ""}.`;
  return `The host has no ${kind} model${id ? ` "${id}"` : ""}. ${fix}`;
}

function shortcomings(model: Model, { capabilities = new Map(), extraFields }: Needs): Problem[] {
  const problems: Problem[] = [];
  for (const [capability, field] of capabilities) {
    if (model.capabilities.includes(capability)) continue;
    problems.push({
      code: "model_capability_missing",
      message: `\`${field}\` needs a model with ${capability}, which "${model.id}" lacks. Choose another model, or add it to that model's capabilities.`,
      path: [field],
    });
  }
  // An open list would let a workflow pick a dearer model, or an `api_base` that a gateway then sends its key to.
  for (const field of extraFields?.given ?? []) {
    if (extraFields?.allowed.includes(field) || model.allowed_fields?.includes(field)) continue;
    problems.push({
      code: "payload_invalid",
      message: `A workflow may not set "${field}" in \`extra_body\`. The host can list it in the allowed_fields of model "${model.id}".`,
      path: ["extra_body", field],
    });
  }
  return problems;
}
