import { permanentFailure } from "../../model/errors";
import { describeValue } from "../../model/field-issues";
import { type FrozenJson, freeze } from "../../model/frozen-json";
import { limitExceeded } from "../../model/limits";
import type { NodeScope } from "../node-scope";
import { rulesFor } from "../payload";
import type { RunNode } from "../run-node";
import type { NodeRules } from "./node-rules";

const ELEMENTS = rulesFor("The for_each array");

export const forEach: NodeRules = {
  role: "each",
  start(step, node) {
    // A resumed one has kept its elements, so that they match the items that it inherits.
    const elements = node.input ?? step.fitted(freezeElements(node, step.scopeOf(node)));
    step.record("node.started", node, { items: (elements.value as unknown[]).length }, node.input ? null : elements);
  },
};

function freezeElements(node: RunNode, scope: NodeScope): FrozenJson {
  const elements = node.spec.forEach?.render(scope);
  if (!Array.isArray(elements)) {
    throw permanentFailure("for_each_not_array", `for_each must give an array, but gave ${describeValue(elements)}.`);
  }
  let items = elements.length;
  for (let outer = node.parent; outer; outer = outer.parent) if (outer.role === "each") items *= outer.elements.length;
  if (items > scope.limits.forEachItems) {
    const nested = items === elements.length ? "" : `, which makes ${items} with the for_each around it`;
    throw limitExceeded(`for_each has ${elements.length} items${nested}`, "forEachItems", scope.limits);
  }
  return freeze(elements, ELEMENTS, scope.limits);
}
