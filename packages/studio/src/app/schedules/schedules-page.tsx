import type { Schedule } from "@fredica/core";
import {
  Badge,
  Button,
  DeleteDialog,
  EmptyState,
  ErrorNotice,
  IconButton,
  ListRow,
  Menu,
  Page,
  PagedList,
  useAction,
  useCommonTexts,
  useFormats,
  useKit,
  usePages,
  useRefresh,
} from "@fredica/react-flow-kit/ui";
import { CalendarClock, CalendarRange, Ellipsis, History, Pause, Pencil, Play, Plus, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { client } from "../client";
import { useWorkflowNames } from "../workflows/use-workflow-names";
import { BackfillDialog } from "./backfill-dialog";
import { describeCron } from "./describe-cron";
import { HistoryDialog } from "./history-dialog";
import { useTexts } from "./messages";
import { ScheduleDialog } from "./schedule-dialog";

type Opened =
  { dialog: "edit"; schedule?: Schedule } | { dialog: "history" | "backfill" | "delete"; schedule: Schedule };

export function SchedulesPage(): ReactNode {
  const texts = useTexts();
  const common = useCommonTexts();
  const formats = useFormats();
  const { locale } = useKit();
  const refresh = useRefresh();
  const workflows = useWorkflowNames();
  const schedules = usePages(["schedules", "page"], (cursor) => client.schedules.list({ cursor }), {
    refetchInterval: 5000,
  });
  const [opened, open] = useState<Opened>();
  const close = (): void => open(undefined);
  const toggle = useAction(({ id, paused }: Schedule) =>
    client.schedules[paused ? "resume" : "pause"](id).then(() => refresh("schedules")),
  );
  const workflowOf = ({ workflow_def_id: id }: Schedule): string => workflows.get(id) ?? id;
  const nameOf = (schedule: Schedule): string => schedule.name ?? workflowOf(schedule);

  const row = (schedule: Schedule): ReactNode => {
    const { id, name, cron, timezone, paused, next_at } = schedule;
    const title = nameOf(schedule);
    return (
      <ListRow
        key={id}
        icon={<CalendarClock />}
        title={
          <button type="button" className="fr-row-link" onClick={() => open({ dialog: "history", schedule })}>
            {title}
          </button>
        }
        badges={paused && <Badge tone="warning">{texts.paused}</Badge>}
        detail={[name !== null && workflowOf(schedule), describeCron(cron, locale) ?? cron, timezone]
          .filter(Boolean)
          .join(" · ")}
        aside={next_at !== null && texts.next(formats.relative(next_at))}
        actions={
          <>
            <IconButton
              icon={paused ? Play : Pause}
              label={paused ? texts.resume(title) : texts.pause(title)}
              onClick={() => toggle.run(schedule)}
            />
            <Menu
              trigger={<IconButton icon={Ellipsis} label={common.actionsFor(title)} />}
              items={[
                { label: common.edit, icon: Pencil, onSelect: () => open({ dialog: "edit", schedule }) },
                { label: texts.history, icon: History, onSelect: () => open({ dialog: "history", schedule }) },
                { label: texts.backfill, icon: CalendarRange, onSelect: () => open({ dialog: "backfill", schedule }) },
                {
                  label: common.delete,
                  icon: Trash2,
                  danger: true,
                  onSelect: () => open({ dialog: "delete", schedule }),
                },
              ]}
            />
          </>
        }
      />
    );
  };
  const add = (
    <Button variant="primary" icon={Plus} onClick={() => open({ dialog: "edit" })}>
      {texts.add}
    </Button>
  );
  return (
    <Page title={texts.title} description={texts.description} actions={add}>
      <ErrorNotice error={toggle.error} />
      <PagedList pages={schedules} empty={<EmptyState icon={CalendarClock} title={texts.none} />}>
        {row}
      </PagedList>
      {opened?.dialog === "edit" && <ScheduleDialog schedule={opened.schedule} onClose={close} />}
      {opened?.dialog === "history" && (
        <HistoryDialog schedule={opened.schedule} name={nameOf(opened.schedule)} onClose={close} />
      )}
      {opened?.dialog === "backfill" && (
        <BackfillDialog id={opened.schedule.id} onDone={() => open({ ...opened, dialog: "history" })} onClose={close} />
      )}
      {opened?.dialog === "delete" && (
        <DeleteDialog
          name={nameOf(opened.schedule)}
          consequence={texts.deleteHelp}
          onDelete={() => client.schedules.delete(opened.schedule.id).then(() => refresh("schedules"))}
          onClose={close}
        />
      )}
    </Page>
  );
}
