import type { DefinitionContent } from "./definition";
import { FredicaError } from "./errors";
import { FREE_NODE_FIELDS, forkOf, SLOT_CHOICE } from "./fork";
import { canonicalJson, getOwn, type Json, type JsonObject } from "./json";
import type { WorkflowNode } from "./nodes/index";
import { didYouMean, quote, quoteAll } from "./suggest";

/**
 * A fork of `newest` with what `fork` changed from `base`, the parent's version that it came from. A slot's
 * sub-workflow and mappings are one choice, as they fit only each other. The slots in `reset` give theirs up.
 */
export function upgradedFork(
  fork: DefinitionContent,
  base: DefinitionContent,
  newest: DefinitionContent,
  reset: readonly string[],
): DefinitionContent {
  const byId = ({ nodes }: DefinitionContent): Map<string, WorkflowNode> =>
    new Map(nodes.map((node) => [node.id, node]));
  const [own, original, current] = [byId(fork), byId(base), byId(newest)];
  const slots = fork.nodes.filter(({ type }) => type === "SUB_WORKFLOW").map(({ id }) => id);
  for (const id of reset.filter((id) => own.get(id)?.type !== "SUB_WORKFLOW")) {
    const message = `reset_slots has ${quote(id)}, which is not a slot of the fork.${didYouMean(id, slots)}`;
    throw new FredicaError("invalid_request", message);
  }
  const chosen = new Set(slots.filter((id) => differ(own.get(id), original.get(id), SLOT_CHOICE)));
  for (const id of reset) chosen.delete(id);
  const lost = [...chosen].filter((id) => current.get(id)?.type !== "SUB_WORKFLOW");
  if (lost.length > 0) {
    const message = `The fork has its own choice for ${quoteAll(lost)}, where its parent no longer has a slot. To give that choice up, name the slot in reset_slots.`;
    throw new FredicaError("fork_upgrade_conflict", message, { slots: lost });
  }

  const upgraded = forkOf(newest);
  const nodes = upgraded.nodes.map((node) => {
    const mine = own.get(node.id);
    const isMoved = differ(mine, original.get(node.id), FREE_NODE_FIELDS);
    return withFields(node, mine, [...(isMoved ? FREE_NODE_FIELDS : []), ...(chosen.has(node.id) ? SLOT_CHOICE : [])]);
  });
  const isDescribed = differ(fork, base, ["description"]);
  return withFields({ ...upgraded, nodes }, fork, isDescribed ? ["name", "description"] : ["name"]);
}

function pick(source: object | undefined, fields: readonly string[]): JsonObject {
  return Object.fromEntries(fields.map((field) => [field, getOwn(source as Json, field)])) as JsonObject;
}

function differ(a: object | undefined, b: object | undefined, fields: readonly string[]): boolean {
  return canonicalJson(pick(a, fields)) !== canonicalJson(pick(b, fields));
}

/** A field that `source` lacks becomes undefined, which JSON leaves out. */
function withFields<Target>(target: Target, source: object | undefined, fields: readonly string[]): Target {
  return { ...target, ...pick(source, fields) };
}
