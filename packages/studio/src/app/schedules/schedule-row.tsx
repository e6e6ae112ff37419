import type { NodeError, Schedule } from "@fredica/core";
import {
  Badge,
  IconButton,
  ListRow,
  Menu,
  useCommonTexts,
  useErrorTexts,
  useFormats,
  useKit,
  useResource,
  useRunnableDefinition,
} from "@fredica/react-flow-kit/ui";
import {
  CalendarClock,
  CalendarRange,
  CircleAlert,
  Ellipsis,
  History,
  Pause,
  Pencil,
  Play,
  Trash2,
} from "lucide-react";
import type { ReactNode } from "react";
import { client } from "../client";
import { useWorkflowName } from "../workflows/use-workflow-names";
import { describeCron } from "./describe-cron";
import { useTexts } from "./messages";
import { StopBackfillButton } from "./stop-backfill-button";
import { useOutcome } from "./use-outcome";

export type ScheduleDialogKind = "edit" | "history" | "backfill" | "delete";

/** Enough to see past the slots that were skipped since. */
const SLOTS_READ = 20;

interface ScheduleRowProps {
  schedule: Schedule;
  title: string;
  onOpen(dialog: ScheduleDialogKind): void;
  onToggle(): void;
}

export function ScheduleRow({ schedule, title, onOpen, onToggle }: ScheduleRowProps): ReactNode {
  const { id, name, cron, timezone, paused, next_at, queued_dates } = schedule;
  const texts = useTexts();
  const common = useCommonTexts();
  const formats = useFormats();
  const { locale } = useKit();
  const explain = useErrorTexts();
  const workflowName = useWorkflowName(schedule.workflow_def_id);
  const last = useLastTrouble(schedule);
  const isMisfit = useIsMisfit(schedule);
  const trouble =
    (workflowName === null && { label: texts.workflowGone, help: texts.workflowGoneHelp }) ||
    (isMisfit && { label: texts.misfit, help: texts.misfitHelp }) ||
    (last && { label: texts[last.kind], help: explain(last.error) });
  const facts = [name !== null && workflowName, describeCron(cron, locale) ?? cron, timezone];
  return (
    <ListRow
      icon={<CalendarClock />}
      title={
        <button type="button" className="fr-row-link" onClick={() => onOpen("history")}>
          {title}
        </button>
      }
      badges={
        <>
          {trouble && (
            <Badge tone="danger" icon={CircleAlert}>
              {trouble.label}
            </Badge>
          )}
          {paused && <Badge tone="warning">{texts.paused}</Badge>}
          {queued_dates.length > 0 && (
            <Badge tone="info" icon={CalendarRange}>
              {texts.queued(queued_dates.length)}
            </Badge>
          )}
        </>
      }
      detail={
        <>
          {facts.filter(Boolean).join(" · ")}
          {trouble && <div>{trouble.help}</div>}
        </>
      }
      aside={
        next_at !== null &&
        workflowName !== null && <span title={formats.dateTime(next_at)}>{texts.next(formats.relative(next_at))}</span>
      }
      actions={
        <>
          {queued_dates.length > 0 && <StopBackfillButton id={id} />}
          <IconButton
            icon={paused ? Play : Pause}
            label={paused ? texts.resume(title) : texts.pause(title)}
            onClick={onToggle}
          />
          <Menu
            trigger={<IconButton icon={Ellipsis} label={common.actionsFor(title)} />}
            items={[
              { label: common.edit, icon: Pencil, onSelect: () => onOpen("edit") },
              { label: texts.history, icon: History, onSelect: () => onOpen("history") },
              { label: texts.backfill, icon: CalendarRange, onSelect: () => onOpen("backfill") },
              { label: common.delete, icon: Trash2, danger: true, onSelect: () => onOpen("delete") },
            ]}
          />
        </>
      }
    />
  );
}

/** Whether the engine would refuse the next run, as the workflow has changed since the schedule was saved. */
function useIsMisfit({ id, workflow_def_id }: Schedule): boolean {
  const { data: definition } = useRunnableDefinition(workflow_def_id);
  const key = ["schedules", "fit", workflow_def_id, definition?.version];
  const { data } = useResource(key, () => client.definitions.validate(definition), { enabled: !!definition });
  const isOwn = (message: string): boolean => message.startsWith(`The schedule ${JSON.stringify(id)} `);
  return !!data?.warnings.some(({ code, message }) => code === "schedule_unstartable" && isOwn(message));
}

/** What went wrong the last time that the schedule tried to start a run, if anything did. */
function useLastTrouble({
  id,
  next_at,
  last_run_id,
  queued_dates,
}: Schedule): { kind: "lastRefused" | "lastFailed"; error: NodeError } | undefined {
  // One of these changes with each new entry.
  const key = ["schedules", "last", id, next_at, last_run_id, queued_dates.length];
  const { data } = useResource(key, () => client.schedules.history(id, { limit: SLOTS_READ }), {
    placeholderData: (earlier) => earlier,
  });
  const refusal = data?.items.find(({ run_id, error }) => run_id ?? error)?.error;
  const failure = useOutcome(last_run_id)?.error;
  if (refusal) return { kind: "lastRefused", error: refusal };
  return failure ? { kind: "lastFailed", error: failure } : undefined;
}
