import { graphOf, nodePorts, typeNames } from "@fredica/core/model";
import { useMemo, useState } from "react";
import { type Card, type CardNode, type CardPort, cardNode } from "../../graph/card";
import { describeCard } from "../../graph/describe-card";
import { type LabelledEdge, workflowEdges } from "../../graph/edges";
import { isSame } from "../../state/compare";
import { useEditor } from "../editor-context";
import { useTexts } from "../messages";
import { NodeBadges } from "./node-badges";

/** Keeps each element's identity for as long as what it is made from stays equal, so that React Flow skips it. */
class Reuse<Element> {
  private before = new Map<string, [unknown, Element]>();
  private now = new Map<string, [unknown, Element]>();

  start(): void {
    [this.before, this.now] = [this.now, new Map()];
  }

  get(id: string, source: unknown, make: () => Element): Element {
    const known = this.before.get(id);
    const element = known && isSame(known[0], source) ? known[1] : make();
    this.now.set(id, [source, element]);
    return element;
  }
}

export function useFlowNodes(): CardNode[] {
  const { definition, selection, catalogue, problems, testRun, layout, access } = useEditor();
  const [reuse] = useState(() => new Reuse<CardNode>());
  return useMemo(() => {
    reuse.start();
    const selected = new Set(selection.nodes);
    return graphOf(definition).vertices.map(({ node, incoming, outgoing }) => {
      const plain = describeCard(
        node,
        [...incoming, ...outgoing].map(({ edge }) => edge),
      );
      const showsAll = layout.ports.includes(node.id);
      const portsOn = (side: "inputs" | "outputs"): CardPort[] => {
        const used = plain[side] ?? [];
        if (used.length === 0 && !showsAll && !node[side]) return [];
        const known = nodePorts(node, side, catalogue)
          .filter(({ name }) => showsAll || node[side] || used.some((port) => port.name === name))
          .map(({ name, schema, required }) => ({ name, required, type: typeNames(schema).join(" | ") }));
        return [...known, ...used.filter((port) => !known.some(({ name }) => name === port.name))];
      };
      const status = testRun.records.get(node.id)?.status;
      const findings = problems.byNode.get(node.id) ?? [];
      const card: Card = {
        ...plain,
        subtitle: catalogue.findSubWorkflow(node.sub_def_id ?? "")?.name ?? plain.subtitle,
        tone: status ?? (node.locked ? "locked" : plain.tone),
        inputs: portsOn("inputs"),
        outputs: portsOn("outputs"),
        errorHandle: plain.errorHandle || (access === "edit" && selected.size === 1 && selected.has(node.id)),
      };
      const extra = { selected: selected.has(node.id), className: findings[0] && `fr-has-${findings[0].severity}` };
      return reuse.get(node.id, [card, extra, findings], () => {
        const hasBadges = status || node.locked || findings.length > 0 || card.stacked;
        const badges = hasBadges && <NodeBadges node={node} findings={findings} status={status} />;
        return cardNode(node.id, node.position ?? { x: 0, y: 0 }, { ...card, badges }, { ...extra, ariaRole: "group" });
      });
    });
  }, [reuse, definition, selection.nodes, catalogue, problems, testRun.records, layout.ports, access]);
}

export function useFlowEdges(): LabelledEdge[] {
  const { definition, selection, problems } = useEditor();
  const { edgeBetween } = useTexts();
  const [reuse] = useState(() => new Reuse<LabelledEdge>());
  return useMemo(() => {
    reuse.start();
    const selected = new Set(selection.edges);
    const links = graphOf(definition).vertices.flatMap(({ outgoing }) => outgoing);
    const edges = [...new Map(links.map(({ edge }) => [edge.id, edge])).values()];
    return workflowEdges(edges, { ports: true }).map((edge) => {
      const isWrong = problems.byEdge.get(edge.id)?.[0]?.severity === "error";
      const data = isWrong ? { ...edge.data, tone: "invalid" as const } : edge.data;
      const whole = {
        ...edge,
        data,
        selected: selected.has(edge.id),
        ariaLabel: edgeBetween(edge.source, edge.target),
      };
      return reuse.get(edge.id, whole, () => whole);
    });
  }, [reuse, definition, selection.edges, problems, edgeBetween]);
}
