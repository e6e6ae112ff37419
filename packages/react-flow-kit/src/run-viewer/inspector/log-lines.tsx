import type { NodeTrace } from "@fredica/core/model";
import type { ReactNode } from "react";
import { Fragment } from "react";
import { useFormats } from "../../ui/formats";
import { useTexts } from "../messages";

const MOST_LOG_LINES = 2000;

export function LogLines({ node: { logs, spans } }: { node: NodeTrace }): ReactNode {
  const texts = useTexts();
  const formats = useFormats();
  const lines = logs.slice(-MOST_LOG_LINES);
  return (
    <div className="fr-stack">
      {logs.length > MOST_LOG_LINES && <p className="fr-muted">{texts.lastLines(formats.number(MOST_LOG_LINES))}</p>}
      <div className="fr-block fr-log">
        {lines.map(({ at, attempt, message }, place) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: the lines hold no state
          <Fragment key={place}>
            {spans.length > 1 && attempt !== lines[place - 1]?.attempt && <h4>{texts.attempt(attempt)}</h4>}
            <time className="fr-muted">{formats.time(at)}</time>
            <span>{message}</span>
          </Fragment>
        ))}
      </div>
    </div>
  );
}
