import type { DefinitionContent, WorkflowEdge, WorkflowNode } from "@fredica/core";

const SHAPES: Record<WorkflowNode["type"], [string, string]> = {
  TASK: ["[", "]"],
  CONDITION: ["{", "}"],
  MERGE: ["([", "])"],
  SUB_WORKFLOW: ["[[", "]]"],
  WAIT: ["{{", "}}"],
};

/** A Mermaid flowchart. Nodes are numbered, as an id such as `end` or `a--b` would be syntax there. */
export function toMermaid({ nodes, edges }: DefinitionContent, direction: string): string {
  const names = new Map(nodes.map(({ id }, index) => [id, `n${index}`]));
  const boxes = nodes.map((node) => {
    const [open, close] = SHAPES[node.type];
    const lines = [node.label || node.id, detailOf(node), "for_each" in node && "for each item"];
    return `${names.get(node.id)}${open}"${lines.flatMap((line) => (line ? asText(line) : [])).join("<br>")}"${close}`;
  });
  const arrows = edges.map((edge) => {
    const label = labelOf(edge);
    const arrow = `${edge.on_error ? "-.->" : "-->"}${label && `|"${asText(label)}"|`}`;
    return `${names.get(edge.source_node_id)} ${arrow} ${names.get(edge.target_node_id)}`;
  });
  return [`flowchart ${direction}`, ...boxes, ...arrows].join("\n  ");
}

function detailOf(node: WorkflowNode): string | undefined {
  if (node.type === "TASK") return node.task_type;
  if (node.type === "SUB_WORKFLOW") return node.sub_def_id;
  if (node.type === "WAIT") return node.delay_ms === undefined ? "approval" : `wait ${node.delay_ms / 1000}s`;
}

function labelOf({ condition_key, on_error, source_handle, target_handle }: WorkflowEdge): string {
  const ports = source_handle && `${source_handle} → ${target_handle}`;
  return [condition_key, on_error && "on error", ports].filter(Boolean).join(", ");
}

const SYNTAX = [
  // HTML, Markdown, KaTeX and directives.
  /[!-'*+:->@[-^`{-~]|(?<![\p{L}\p{N}])_|^-|(?<=^\d+)[.)]/u,
  // Mermaid takes any line with "direction LR" in it for that statement.
  /(?<=direction) /u,
  // Its own stand-ins for the & and ; of an entity.
  /[ﬂ¶]/u,
];
const ANY_SYNTAX = new RegExp(SYNTAX.map(({ source }) => source).join("|"), "gu");

/** What Mermaid would read as syntax becomes entity codes, as does a blank, since it refuses an empty label. */
function asText(text: string): string {
  const line = text.replace(/[\s\p{Cc}]+/gu, " ").trim();
  return line.replace(ANY_SYNTAX, (mark) => `#${mark.charCodeAt(0)};`) || "#32;";
}
