import type { ReactNode } from "react";
import { StatusIcon } from "../../ui/badge";
import { useFormats } from "../../ui/formats";
import { useTexts } from "../messages";
import type { NodeTrace } from "../trace/node-trace";

export function AttemptList({ node }: { node: NodeTrace }): ReactNode {
  const texts = useTexts();
  const formats = useFormats();
  return (
    <ol className="fr-entries">
      {node.spans.map(({ start, end, error, interrupted }, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: attempts are only ever added
        <li key={index}>
          <div className="fr-row">
            <StatusIcon status={error ? "failed" : interrupted ? "cancelled" : node.status} />
            <strong className="fr-grow">{texts.attempt(index + 1)}</strong>
            <span className="fr-muted fr-small">
              {formats.time(start)}
              {end !== undefined && ` · ${formats.duration(end - start)}`}
            </span>
          </div>
          {(error || interrupted) && <p className="fr-muted">{error?.message ?? texts.interrupted}</p>}
        </li>
      ))}
    </ol>
  );
}
