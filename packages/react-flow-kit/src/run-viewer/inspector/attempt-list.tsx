import type { NodeTrace } from "@fredica/core/model";
import type { ReactNode } from "react";
import { StatusIcon } from "../../ui/badge";
import { ErrorText } from "../../ui/feedback";
import { useFormats } from "../../ui/formats";
import { useTexts } from "../messages";
import { useRunClock } from "../run-context";

export function AttemptList({ node }: { node: NodeTrace }): ReactNode {
  const texts = useTexts();
  const formats = useFormats();
  const now = useRunClock();
  return (
    <ol className="fr-entries">
      {node.spans.map(({ start, end, error, interrupted }, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: attempts are only ever added
        <li key={index}>
          <div className="fr-row">
            <StatusIcon status={error ? "failed" : interrupted ? "cancelled" : node.status} />
            <strong className="fr-grow">{texts.attempt(index + 1)}</strong>
            <span className="fr-muted fr-small">
              {formats.time(start)} · {formats.duration((end ?? now) - start)}
            </span>
          </div>
          {error && (
            <div className="fr-attempt-error">
              <code className="fr-muted">{error.code}</code>
              {"\n"}
              <ErrorText error={error} />
            </div>
          )}
          {interrupted && <p className="fr-muted">{texts.interrupted}</p>}
        </li>
      ))}
    </ol>
  );
}
