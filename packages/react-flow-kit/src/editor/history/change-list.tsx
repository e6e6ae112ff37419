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

function Change({
  kind,
  name,
  changes = [],
}: {
  kind: keyof typeof TONES;
  name: string;
  changes?: FieldChange[];
}): ReactNode {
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
  return (
    <ul className="fr-changes">
      {fields.length > 0 && <Change kind="changed" name={texts.workflow} changes={fields} />}
      {nodes.changed.map(({ id, changes }) => (
        <Change key={id} kind="changed" name={id} changes={changes} />
      ))}
      {(["added", "removed"] as const).map((kind) => [
        ...nodes[kind].map(({ id }) => <Change key={`node ${id}`} kind={kind} name={String(id)} />),
        ...edges[kind].map((edge) => <Change key={`edge ${edge.id}`} kind={kind} name={ends(edge)} />),
      ])}
      {edges.changed.map(({ id, changes }) => (
        <Change key={id} kind="changed" name={id} changes={changes} />
      ))}
      {nodes.moved.length > 0 && <li className="fr-muted">{texts.moved(nodes.moved.length)}</li>}
    </ul>
  );
}
