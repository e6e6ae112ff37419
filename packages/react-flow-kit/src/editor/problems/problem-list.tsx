import { CircleAlert, CircleCheck, TriangleAlert, X } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "../../ui/button";
import { useCommonTexts } from "../../ui/messages";
import { useEditor } from "../editor-context";
import { JsonDialog } from "../files/json-dialog";
import { findNode } from "../state/edits";
import { useTexts } from "./messages";
import { type Finding, findingKey } from "./problem-index";
import { useFindingText } from "./use-finding-text";

const MOST_LISTED = 200;

export function SeverityIcon({ severity }: Pick<Finding, "severity">): ReactNode {
  const Icon = severity === "error" ? CircleAlert : TriangleAlert;
  return (
    <span className="fr-status-icon" data-tone={severity === "error" ? "danger" : "warning"}>
      <Icon />
    </span>
  );
}

function FindingText({ finding }: { finding: Finding }): ReactNode {
  const texts = useTexts();
  const describe = useFindingText();
  return (
    <>
      <SeverityIcon severity={finding.severity} />
      <span>
        <strong>{texts.codes[finding.code] ?? texts[finding.severity]}</strong> {describe(finding)}
      </span>
    </>
  );
}

export function Findings({ findings }: { findings: readonly Finding[] }): ReactNode {
  return findings.slice(0, MOST_LISTED).map((finding) => (
    <div
      key={findingKey(finding)}
      className="fr-finding"
      data-tone={finding.severity === "error" ? "danger" : "warning"}
    >
      <FindingText finding={finding} />
    </div>
  ));
}

export function ProblemList(): ReactNode {
  const texts = useTexts();
  const { close } = useCommonTexts();
  const { problems, definition, store, arrange, show } = useEditor();
  const goTo = ({ node_id, edge_id, code, path, severity }: Finding): void => {
    const node = findNode(definition, node_id);
    // No form has a field that does not exist.
    if (code === "unknown_field" && severity === "error") show(<JsonDialog />);
    else if (edge_id !== undefined) store.select({ edges: [edge_id] });
    else if (node) store.select({ nodes: [node.id] });
    else if (path[0] === "nodes" || path[0] === "edges") show(<JsonDialog />);
    else {
      store.select({});
      arrange({ settings: true });
    }
  };
  return (
    <section className="fr-problems" aria-label={texts.title}>
      <div className="fr-problems-head">
        <strong className="fr-grow">{texts.title}</strong>
        <IconButton size="small" icon={X} label={close} onClick={() => arrange({ problems: false })} />
      </div>
      <div className="fr-problems-list">
        {problems.all.length === 0 && (
          <p className="fr-problem fr-muted">
            <CircleCheck /> {texts.none}
          </p>
        )}
        {problems.all.slice(0, MOST_LISTED).map((finding) => (
          <button key={findingKey(finding)} type="button" className="fr-problem" onClick={() => goTo(finding)}>
            <FindingText finding={finding} />
          </button>
        ))}
        {problems.all.length > MOST_LISTED && (
          <p className="fr-problem fr-muted">{texts.more(problems.all.length - MOST_LISTED)}</p>
        )}
      </div>
    </section>
  );
}
