import type { FieldView } from "../../kinds/kind-view";
import { viewOf } from "../../kinds/kind-views";
import { useWords } from "../../provider/messages";
import { useAdvice } from "../../ui/error-messages";
import { useEditor } from "../editor-context";
import { findNode } from "../state/edits";
import { useNodeTitle } from "../use-node-title";
import { useTexts } from "./messages";
import type { Finding } from "./problem-index";

/** Gives a function that says where a problem is by the labels on the screen, and what to do there. */
export function useFindingText(): (finding: Finding) => string {
  const { fixes } = useTexts();
  const { instead } = useAdvice();
  const { definition } = useEditor();
  const titleOf = useNodeTitle();
  const say = useWords();

  const fixOf = ({ code, message, path }: Finding): string | undefined => {
    const quoted = (pattern: RegExp, word: (name: string) => string): string | undefined => {
      const name = pattern.exec(message)?.[1];
      return name && word(name);
    };
    if (code === "missing_condition_key") return fixes.noKey;
    // The parser's own words say where the mistake is.
    if (code === "condition_syntax")
      return fixes.condition + (quoted(/condition_expr: (.+?)\. Write one/, (fault) => ` (${fault})`) ?? "");
    if (code === "reference_not_upstream")
      return quoted(/Add an edge from "(.+?)"/, (id) => fixes.notUpstream(titleOf(id)));
    if (code === "unknown_reference")
      return quoted(/there is no node "(.+?)"/, fixes.noNode)?.concat(
        quoted(/Did you mean "(.+?)"/, fixes.meant) ?? "",
      );
    if (message.endsWith(`: ${path[2]} is required.`)) return fixes.required;
    return (
      quoted(/: \w+ must be more than (\d+)\.$/, fixes.above) ??
      quoted(/: \w+ must be at least (\d+)\.$/, fixes.atLeast)
    );
  };

  return (finding) => {
    const { code, message, path, node_id, edge_id } = finding;
    const node = findNode(definition, node_id);
    const fields: Record<string, FieldView> = (node && viewOf(node.type)?.fields) ?? {};
    const labels = new Map(Object.entries(fields).map(([field, { label }]) => [field, say(label)]));
    const edge = edge_id === undefined ? undefined : definition.edges.find(({ id }) => id === edge_id);
    const place = edge
      ? `${titleOf(edge.source_node_id)} → ${titleOf(edge.target_node_id)}`
      : node && [titleOf(node.id), labels.get(String(path[2]))].filter(Boolean).join(" › ");
    const fix = place && fixOf(finding);
    if (fix) return `${place}: ${fix}`;
    // A field's name stands alone, and is no part of a placeholder or of quoted text.
    const labelled = (name: string): string => (labels.has(name) ? `“${labels.get(name)}”` : name);
    return instead[code] ?? message.replace(/(?<= )[a-z]+(_[a-z]+)+(?=[ :,])/g, labelled);
  };
}
