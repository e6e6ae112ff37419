import {
  type DefinitionContent,
  diffDefinitions,
  type EditableDefinition,
  type FieldChange,
  formatPath,
  isEmptyDiff,
  type Json,
  type WorkflowEdge,
} from "@fredica/core/model";
import { type ReactNode, useMemo } from "react";
import { Badge } from "../../ui/badge";
import { useTexts } from "./messages";

export interface Pair {
  before: EditableDefinition;
  after: EditableDefinition;
}

const TONES = { added: "success", removed: "danger", changed: "warning" } as const;

export function useDiff({ before, after }: Pair): ReturnType<typeof diffDefinitions> {
  return useMemo(() => diffDefinitions(before as DefinitionContent, after as DefinitionContent), [before, after]);
}

const show = (value: Json): string => (typeof value === "string" && value ? value : JSON.stringify(value, null, 1));

interface ChangeProps {
  kind: keyof typeof TONES;
  name: string;
  changes?: FieldChange[];
}

function Change({ kind, name, changes = [] }: ChangeProps): ReactNode {
  return (
    <li className="fr-change">
      <div className="fr-change-head">
        <Badge tone={TONES[kind]}>{useTexts()[kind]}</Badge>
        <strong>{name}</strong>
      </div>
      {changes.map(({ path, before, after }) => (
        <div key={formatPath(path)} className="fr-change-field">
          <code className="fr-muted">{formatPath(path)}</code>
          {before !== undefined && <del>{show(before)}</del>}
          {after !== undefined && <ins>{show(after)}</ins>}
        </div>
      ))}
    </li>
  );
}

/** Each difference between two versions, in words. */
export function ChangeList(pair: Pair): ReactNode {
  const texts = useTexts();
  const diff = useDiff(pair);
  const { fields, nodes, edges } = diff;
  if (isEmptyDiff(diff)) return <p className="fr-muted">{texts.same}</p>;
  const ends = (edge: WorkflowEdge): string => `${edge.source_node_id} → ${edge.target_node_id}`;
  const rows: ChangeProps[] = [
    ...(fields.length > 0 ? [{ kind: "changed", name: texts.workflow, changes: fields } as const] : []),
    ...[...nodes.changed, ...edges.changed].map(({ id, changes }) => ({ kind: "changed", name: id, changes }) as const),
    ...(["added", "removed"] as const).flatMap((kind) =>
      [...nodes[kind].map(({ id }) => String(id)), ...edges[kind].map(ends)].map((name) => ({ kind, name })),
    ),
  ];
  return (
    <ul className="fr-changes">
      {rows.map((row, place) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a draft may repeat an id, and the rows hold no state
        <Change key={place} {...row} />
      ))}
      {nodes.moved.length > 0 && <li className="fr-muted">{texts.moved(nodes.moved.length)}</li>}
    </ul>
  );
}
