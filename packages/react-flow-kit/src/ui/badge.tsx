import type { NodeStatus } from "@fredica/core/model";
import {
  Ban,
  CircleCheck,
  CircleDashed,
  CirclePause,
  CircleX,
  LoaderCircle,
  type LucideIcon,
  SkipForward,
} from "lucide-react";
import type { ReactNode } from "react";
import { useCommonTexts } from "./messages";

export type Tone = "neutral" | "accent" | "info" | "success" | "warning" | "danger";

const LOOKS: Record<NodeStatus, { tone: Tone; icon: LucideIcon }> = {
  pending: { tone: "neutral", icon: CircleDashed },
  running: { tone: "info", icon: LoaderCircle },
  waiting: { tone: "accent", icon: CirclePause },
  completed: { tone: "success", icon: CircleCheck },
  failed: { tone: "danger", icon: CircleX },
  skipped: { tone: "warning", icon: SkipForward },
  cancelled: { tone: "neutral", icon: Ban },
};

export function statusTone(status: NodeStatus): Tone {
  return LOOKS[status].tone;
}

export function Badge(props: { tone?: Tone; icon?: LucideIcon; title?: string; children: ReactNode }): ReactNode {
  const { tone = "neutral", icon: Icon, title, children } = props;
  return (
    <span className="fr-badge" data-tone={tone} title={title}>
      {Icon && <Icon />}
      {children}
    </span>
  );
}

export function StatusIcon({ status }: { status: NodeStatus }): ReactNode {
  const { tone, icon: Icon } = LOOKS[status];
  const label = useCommonTexts().status[status];
  return (
    <span className="fr-status-icon" data-tone={tone} role="img" aria-label={label} title={label}>
      <Icon className={status === "running" ? "fr-spin" : undefined} />
    </span>
  );
}

export function StatusBadge({ status }: { status: NodeStatus }): ReactNode {
  const { tone, icon: Icon } = LOOKS[status];
  return (
    <Badge tone={tone}>
      <Icon className={status === "running" ? "fr-spin" : undefined} />
      {useCommonTexts().status[status]}
    </Badge>
  );
}
