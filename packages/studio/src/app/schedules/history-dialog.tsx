import type { Schedule, ScheduleSlot } from "@fredica/core";
import {
  Badge,
  Dialog,
  EmptyState,
  ListRow,
  PagedList,
  StatusIcon,
  useFormats,
  usePages,
} from "@fredica/react-flow-kit/ui";
import { History, Play } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { client } from "../client";
import { pathOf } from "../paths";
import { useTexts } from "./messages";

export function HistoryDialog({
  schedule,
  name,
  onClose,
}: {
  schedule: Schedule;
  name: string;
  onClose(): void;
}): ReactNode {
  const texts = useTexts();
  const formats = useFormats();
  const slots = usePages(["schedules", "history", schedule.id], (cursor) =>
    client.schedules.history(schedule.id, { cursor }),
  );
  const row = ({
    scheduled_at,
    until_at,
    recorded_at,
    business_date,
    run_id,
    reason,
    error,
    backfill,
  }: ScheduleSlot): ReactNode => {
    const when = [scheduled_at, until_at]
      .flatMap((at) => (at === null ? [] : formats.dateTime(at, schedule.timezone)))
      .join(" – ");
    return (
      <ListRow
        key={`${scheduled_at} ${recorded_at}`}
        icon={run_id ? <Play /> : <StatusIcon status={error ? "failed" : "skipped"} />}
        title={
          run_id ? (
            <Link href={pathOf("runs", run_id)} className="fr-row-link">
              {when}
            </Link>
          ) : (
            when
          )
        }
        badges={backfill && <Badge>{texts.backfill}</Badge>}
        detail={error?.message ?? (reason ? texts.reasons[reason] : texts.startedFor(business_date))}
      />
    );
  };
  return (
    <Dialog title={name} description={texts.historyHelp(schedule.timezone)} size="wide" onClose={onClose}>
      <PagedList pages={slots} empty={<EmptyState icon={History} title={texts.notDueYet} />}>
        {row}
      </PagedList>
    </Dialog>
  );
}
