import type { Schedule, ScheduleSlot } from "@fredica/core";
import {
  Badge,
  Callout,
  Dialog,
  EmptyState,
  ListRow,
  PagedList,
  StatusIcon,
  useCommonTexts,
  useErrorTexts,
  useFormats,
  usePages,
} from "@fredica/react-flow-kit/ui";
import { CalendarRange, History, Play } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { client } from "../client";
import { pathOf } from "../paths";
import { useTexts } from "./messages";
import { StopBackfillButton } from "./stop-backfill-button";
import { useOutcome } from "./use-outcome";

export function HistoryDialog({
  schedule,
  name,
  onClose,
}: {
  schedule: Schedule;
  name: string;
  onClose(): void;
}): ReactNode {
  const { id, timezone, queued_dates } = schedule;
  const texts = useTexts();
  const slots = usePages(["schedules", "history", id], (cursor) => client.schedules.history(id, { cursor }), {
    refetchInterval: 2000,
  });
  return (
    <Dialog title={name} description={texts.historyHelp(timezone)} size="wide" onClose={onClose}>
      {queued_dates[0] && (
        <Callout
          icon={CalendarRange}
          title={texts.queued(queued_dates.length)}
          actions={<StopBackfillButton id={id} />}
        >
          {texts.queuedHelp(queued_dates[0])}
        </Callout>
      )}
      <PagedList pages={slots} empty={<EmptyState icon={History} title={texts.notDueYet} />}>
        {(slot) => (
          <SlotRow key={`${slot.scheduled_at} ${slot.business_date} ${slot.run_id}`} slot={slot} timezone={timezone} />
        )}
      </PagedList>
    </Dialog>
  );
}

function SlotRow({ slot, timezone }: { slot: ScheduleSlot; timezone: string }): ReactNode {
  const { scheduled_at, until_at, business_date, run_id, reason, error, backfill } = slot;
  const texts = useTexts();
  const common = useCommonTexts();
  const formats = useFormats();
  const explain = useErrorTexts();
  const run = useOutcome(run_id);
  const when = [scheduled_at, until_at]
    .flatMap((at) => (at === null ? [] : formats.dateTime(at, timezone)))
    .join(" – ");
  const failure = error ?? run?.error;
  const outcome = reason
    ? [backfill && reason === "paused" ? texts.stopped(business_date) : texts.reasons[reason]]
    : [texts.runFor(business_date), run === null ? texts.runDeleted : run && common.status[run.status]];
  const status = run_id ? run?.status : error ? "failed" : "skipped";
  return (
    <ListRow
      icon={status ? <StatusIcon status={status} /> : <Play />}
      title={
        run ? (
          <Link href={pathOf("runs", run.id)} className="fr-row-link">
            {when}
          </Link>
        ) : (
          when
        )
      }
      badges={backfill && <Badge>{texts.backfill}</Badge>}
      detail={[...outcome, failure && explain(failure)].filter(Boolean).join(" · ")}
    />
  );
}
