import type { Json, NodeError, NodeRecord } from "@fredica/core/model";
import type { ReactNode } from "react";
import { useRunTrace } from "../../run-viewer/trace/use-run-trace";
import { Badge, StatusBadge } from "../../ui/badge";
import { Callout, ErrorText } from "../../ui/feedback";
import { Field } from "../../ui/field";
import { useFormats } from "../../ui/formats";
import { useEditor } from "../editor-context";
import { CodeInput } from "../fields/code-input";
import { useTexts } from "./messages";

function Value({ label, value }: { label: string; value: Json }): ReactNode {
  if (value === null) return null;
  return (
    <Field label={label}>
      {(control) => <CodeInput language="json" readOnly control={control} value={JSON.stringify(value, null, 2)} />}
    </Field>
  );
}

const MOST_FAILURES = 5;
const LONGEST_ITEM = 200;

/** Where a node failed: in which of its items, or at which step of its sub-workflow. */
function Failures({ runId, record, error }: { runId: string; record: NodeRecord; error: NodeError }): ReactNode {
  const texts = useTexts();
  const { node_def_id: id, payload } = record;
  const { nodes } = useRunTrace(runId).trace;
  const failed = (nodes.get(id)?.items ?? []).flatMap((item, index) => {
    if (item?.status !== "failed" || !Array.isArray(payload)) return [];
    const element = JSON.stringify(payload[index] ?? null).slice(0, LONGEST_ITEM);
    return { title: texts.failedItem(index + 1, payload.length, element), error: item.error };
  });
  const inner = [...nodes.values()].findLast(
    ({ path, status, handled }) => path.startsWith(`${id}.`) && status === "failed" && !handled,
  );
  const whole = { title: inner ? texts.failedInside(inner.path) : error.code, error: inner?.error ?? error };
  return (failed.length > 0 ? failed.slice(0, MOST_FAILURES) : [whole]).map((each) => (
    <Callout key={each.title} tone="danger" title={each.title}>
      <ErrorText error={each.error} />
    </Callout>
  ));
}

/** What a node was given and gave in the last run. */
export function NodeResult({ record }: { record: NodeRecord }): ReactNode {
  const texts = useTexts();
  const formats = useFormats();
  const { run } = useEditor().testRun;
  const { status, error, started_at, completed_at } = record;
  return (
    <div className="fr-stack">
      <div className="fr-row">
        <StatusBadge status={status} />
        {record.simulated && <Badge>{texts.simulated}</Badge>}
        {started_at && completed_at && (
          <span className="fr-muted fr-small">{formats.duration(completed_at - started_at)}</span>
        )}
      </div>
      {error && run && <Failures key={run.id} runId={run.id} record={record} error={error} />}
      <Value label={texts.result} value={record.result} />
      <Value label={texts.payload} value={record.payload} />
    </div>
  );
}
