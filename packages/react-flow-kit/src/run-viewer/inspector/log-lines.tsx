import type { ReactNode } from "react";
import { useFormats } from "../../ui/formats";
import { useTexts } from "../messages";
import type { NodeTrace } from "../trace/node-trace";

const MOST_LOG_LINES = 2000;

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
