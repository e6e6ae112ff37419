import { graphOf, soundEdge, soundNode } from "@fredica/core/model";
import { Minus, Pencil, Plus } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { cardNode } from "../../graph/card";
import { describeCard } from "../../graph/describe-card";
import { workflowEdges } from "../../graph/edges";
import { GraphCanvas } from "../../graph/graph-canvas";
import { freeSpot } from "../state/placement";
import { type Pair, useDiff } from "./change-list";
import { useTexts } from "./messages";

const MARKS = { added: Plus, removed: Minus, changed: Pencil };

/** The later version, with what it lost drawn back in. */
export function DiffCanvas(pair: Pair): ReactNode {
  const texts = useTexts();
  const diff = useDiff(pair);
  const { after } = pair;
  const { nodes, edges, touched } = useMemo(() => {
    const tones = new Map<string, keyof typeof MARKS>();
    for (const tone of ["removed", "added", "changed"] as const)
      for (const { id } of diff.nodes[tone]) tones.set(id, tone);
    const lost = diff.nodes.removed.flatMap((node) => soundNode(node) ?? []);
    const ghosts = lost.map((node) => ({ ...node, position: freeSpot(after, node.position ?? { x: 0, y: 0 }) }));
    const cards = graphOf({ ...after, nodes: [...after.nodes, ...ghosts] }).vertices.map(({ node }) => {
      const tone = tones.get(node.id);
      const Mark = tone && MARKS[tone];
      const badges = Mark && <Mark role="img" aria-label={texts[tone]} />;
      return cardNode(
        node.id,
        node.position ?? { x: 0, y: 0 },
        { ...describeCard(node), tone, badges },
        { ariaRole: "group" },
      );
    });

    const [gone, fresh] = [
      new Set(diff.edges.removed),
      new Set([...diff.edges.added, ...diff.edges.changed].map(({ id }) => id)),
    ];
    const all = [...after.edges, ...gone].filter((edge) => soundEdge(edge));
    const lines = workflowEdges(all.flatMap((edge) => soundEdge(edge) ?? [])).map((line, index) => {
      const tone = gone.has(all[index] as (typeof all)[number]) ? "removed" : fresh.has(line.id) ? "added" : undefined;
      return { ...line, id: String(index), data: { ...line.data, tone } } as typeof line;
    });
    const near = new Set(
      lines.flatMap(({ source, target, data }) =>
        data?.tone || tones.has(source) || tones.has(target) ? [source, target] : [],
      ),
    );
    return { nodes: cards, edges: lines, touched: cards.filter(({ id }) => tones.has(id) || near.has(id)) };
  }, [diff, after, texts]);

  return (
    <GraphCanvas
      label={texts.picture}
      fit="all"
      openOn={touched.length > 0 ? touched : nodes}
      nodes={nodes}
      edges={edges}
      nodesFocusable={false}
      elementsSelectable={false}
    />
  );
}
