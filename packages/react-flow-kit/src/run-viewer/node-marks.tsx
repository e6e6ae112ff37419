import type { NodeTrace } from "@fredica/core/model";
import { FlaskConical, History, Hourglass, type LucideIcon, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { Tone } from "../ui/badge";
import { useTexts } from "./messages";

function Mark({ icon: Icon, tone, label }: { icon: LucideIcon; tone: Tone; label: string }): ReactNode {
  return (
    <span className="fr-status-icon fr-run-mark" data-tone={tone} role="img" aria-label={label} title={label}>
      <Icon />
    </span>
  );
}

/** The one thing beside its status that most needs knowing of a node, as an icon. */
export function NodeMarks({ node }: { node: NodeTrace | undefined }): ReactNode {
  const texts = useTexts();
  if (!node) return null;
  if (node.endedAt !== undefined && node.uncertainEffects.length > 0) {
    return <Mark icon={TriangleAlert} tone="warning" label={texts.uncertain} />;
  }
  if (node.simulated) return <Mark icon={FlaskConical} tone="warning" label={texts.simulated} />;
  if (node.blockedOn)
    return <Mark icon={Hourglass} tone="warning" label={texts.blockedOn(node.blockedOn.join(", "))} />;
  return node.inherited && <Mark icon={History} tone="neutral" label={texts.inherited} />;
}
