import type { FoundRun } from "@fredica/core";
import type { RunSummary } from "@fredica/core/model";
import { CalendarClock, Flag, FlaskConical, Hand, StepForward } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "../ui/badge";
import { useTexts } from "./messages";

/** What sets a run apart from a plain one. */
export function RunBadges({
  run,
}: {
  run: RunSummary & Partial<Pick<FoundRun, "next_run_id" | "open_approvals">>;
}): ReactNode {
  const texts = useTexts();
  return (
    <>
      {!!run.open_approvals && (
        <Badge tone="accent" icon={Hand}>
          {texts.needsAnswer}
        </Badge>
      )}
      {run.next_run_id && <Badge icon={StepForward}>{texts.carriedOn}</Badge>}
      {run.dry_run && (
        <Badge tone="warning" icon={FlaskConical}>
          {texts.dryRun}
        </Badge>
      )}
      {run.schedule_id !== null && <Badge icon={CalendarClock}>{texts.scheduledFor(run.business_date)}</Badge>}
      {run.target_node_id !== null && <Badge icon={Flag}>{texts.upTo(run.target_node_id)}</Badge>}
    </>
  );
}
