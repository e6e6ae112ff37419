import type { NodeTrace, WorkflowEdge } from "@fredica/core/model";
import { useQueries } from "@tanstack/react-query";
import { useMemo } from "react";
import { type EdgeTone, type LabelledEdge, workflowEdges } from "../../graph/edges";
import { useCache, useClient } from "../../provider/fredica-provider";
import { useRun } from "../run-context";
import { recordQuery } from "../trace/record-query";
import type { Placement } from "./place-nodes";

/** Past this many requests, a branch that the events leave open is drawn as undecided. */
const MOST_CONDITIONS_LOADED = 40;

interface Link {
  edge: WorkflowEdge;
  /** Nothing else leads to its target, so the target's status tells whether it was taken. */
  isOnlyWay: boolean;
  /** The same edge in each look, so that React Flow draws again only those that changed. */
  looks: Map<EdgeTone | undefined, LabelledEdge>;
  drawn: LabelledEdge;
}

/** The edges on show, each marked as taken or dead once that is decided. */
export function useRunEdges({ workflows }: Placement): LabelledEdge[] {
  const { run, trace } = useRun();
  const client = useClient();
  const links = useMemo(
    () => workflows.flatMap(({ definition, prefix }) => linksOf(definition.edges, prefix)),
    [workflows],
  );

  const inDoubt = links.flatMap(({ edge, drawn, isOnlyWay }) => {
    const source = trace.nodes.get(drawn.source);
    return edge.condition_key !== undefined && !isOnlyWay && source?.status === "completed" ? source : [];
  });
  const conditions = [...new Set(inDoubt)].slice(0, MOST_CONDITIONS_LOADED);
  const records = useQueries({ queries: conditions.map((node) => recordQuery(client, run.id, node)) }, useCache());
  const keysOf = new Map(conditions.map(({ path }, index) => [path, records[index]?.data?.result?.keys]));

  return links.map((link) => {
    const { drawn, looks } = link;
    const target = trace.nodes.get(drawn.target);
    const taken = isTaken(link, trace.nodes.get(drawn.source), target, keysOf.get(drawn.source));
    const tone = taken === undefined ? undefined : !taken ? "dead" : target?.status === "running" ? "active" : "taken";
    const look = looks.get(tone) ?? { ...drawn, selectable: false, data: { ...drawn.data, tone } };
    looks.set(tone, look);
    return look;
  });
}

function linksOf(edges: readonly WorkflowEdge[], prefix: string): Link[] {
  const arriving = new Map<string, number>();
  for (const { target_node_id: id } of edges) arriving.set(id, (arriving.get(id) ?? 0) + 1);
  return workflowEdges(edges, { prefix }).map((drawn, index) => {
    const edge = edges[index] as WorkflowEdge;
    return { edge, drawn, isOnlyWay: arriving.get(edge.target_node_id) === 1, looks: new Map() };
  });
}

function isTaken(
  { edge, isOnlyWay }: Link,
  source?: NodeTrace,
  target?: NodeTrace,
  keys?: string[],
): boolean | undefined {
  if (source?.handled) return edge.on_error === true;
  if (source?.status === "skipped") return false;
  if (source?.status !== "completed") return undefined;
  if (edge.on_error) return false;
  if (edge.condition_key === undefined) return true;
  return isOnlyWay ? target && target.status !== "skipped" : keys?.includes(edge.condition_key);
}
