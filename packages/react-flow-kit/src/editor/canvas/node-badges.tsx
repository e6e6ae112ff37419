import type { EditableNode, NodeStatus } from "@fredica/core/model";
import { Lock, Repeat } from "lucide-react";
import type { ReactNode } from "react";
import { StatusIcon } from "../../ui/badge";
import { useTexts } from "../messages";
import { useTexts as useProblemTexts } from "../problems/messages";
import type { Finding } from "../problems/problem-index";
import { SeverityIcon } from "../problems/problem-list";

interface NodeBadgesProps {
  node: EditableNode;
  findings: readonly Finding[];
  status: NodeStatus | undefined;
}

export function NodeBadges({ node, findings, status }: NodeBadgesProps): ReactNode {
  const texts = useTexts();
  const { count, codes } = useProblemTexts();
  const mark = (label: string, icon: ReactNode, title = label): ReactNode => (
    <span className="fr-node-mark" role="img" aria-label={label} title={title}>
      {icon}
    </span>
  );
  const [worst] = findings;
  const messages = findings.map(({ code, message }) => codes[code] ?? message).join("\n");
  return (
    <>
      {node.for_each !== undefined && mark(texts.repeats, <Repeat />)}
      {worst && mark(count(findings.length), <SeverityIcon severity={worst.severity} />, messages)}
      {status ? <StatusIcon status={status} /> : node.locked && mark(texts.locked, <Lock />)}
    </>
  );
}
