import type { NodeRecord } from "@fredica/core/model";
import type { ReactNode } from "react";
import { Badge, StatusIcon } from "../../ui/badge";
import { useFormats } from "../../ui/formats";
import { JsonView } from "../../ui/json-view";
import { useTexts } from "../messages";
import type { NodeTrace } from "../trace/node-trace";

const MOST_LOG_LINES = 2000;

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

export function LogLines({ node: { logs } }: { node: NodeTrace }): ReactNode {
  const texts = useTexts();
  const formats = useFormats();
  const lines = logs.slice(-MOST_LOG_LINES).map(({ at, message }) => `${formats.time(at)}  ${message}`);
  return (
    <div className="fr-stack">
      {logs.length > MOST_LOG_LINES && <p className="fr-muted">{texts.lastLines(formats.number(MOST_LOG_LINES))}</p>}
      <pre className="fr-block">{lines.join("\n")}</pre>
    </div>
  );
}

export function StreamedOutput({ node: { stream, path } }: { node: NodeTrace }): ReactNode {
  const texts = useTexts();
  return (
    <div className="fr-stack">
      {stream?.reasoning && <p className="fr-stream fr-muted">{stream.reasoning}</p>}
      {stream?.text && <p className="fr-stream">{stream.text}</p>}
      {!!stream?.items.length && <JsonView name={path} value={[...stream.items]} />}
      <p className="fr-field-hint">{texts.streamHelp}</p>
    </div>
  );
}

export function EffectList({ effects }: Pick<NodeRecord, "effects">): ReactNode {
  const texts = useTexts();
  return (
    <ul className="fr-entries">
      {effects.map(({ key, status, receipt }) => (
        <li key={key}>
          <div className="fr-row fr-spread">
            <code>{key}</code>
            <Badge tone={status === "confirmed" ? "success" : "warning"}>{texts[status]}</Badge>
          </div>
          {receipt != null && <JsonView name={key} value={receipt} />}
        </li>
      ))}
    </ul>
  );
}
