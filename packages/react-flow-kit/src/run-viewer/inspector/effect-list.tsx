import type { NodeRecord } from "@fredica/core/model";
import type { ReactNode } from "react";
import { Badge } from "../../ui/badge";
import { JsonView } from "../../ui/json-view";
import { useTexts } from "../messages";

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
