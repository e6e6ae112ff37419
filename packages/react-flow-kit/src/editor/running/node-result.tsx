import type { Json, NodeRecord } from "@fredica/core/model";
import type { ReactNode } from "react";
import { Badge, StatusBadge } from "../../ui/badge";
import { useErrorTexts } from "../../ui/error-text";
import { Callout } from "../../ui/feedback";
import { Field } from "../../ui/field";
import { useFormats } from "../../ui/formats";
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

/** What a node was given and gave in the last run. */
export function NodeResult({ record }: { record: NodeRecord }): ReactNode {
  const texts = useTexts();
  const formats = useFormats();
  const describe = useErrorTexts();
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
      {error && (
        <Callout tone="danger" title={error.code}>
          {describe(error)}
        </Callout>
      )}
      <Value label={texts.result} value={record.result} />
      <Value label={texts.payload} value={record.payload} />
    </div>
  );
}
