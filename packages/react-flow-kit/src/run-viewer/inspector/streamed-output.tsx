import type { NodeTrace } from "@fredica/core/model";
import type { ReactNode } from "react";
import { JsonView } from "../../ui/json-view";
import { useTexts } from "../messages";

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
