import type { Schedule } from "@fredica/core";
import {
  Button,
  DeleteDialog,
  EmptyState,
  ErrorNotice,
  Page,
  PagedList,
  useAction,
  usePages,
  useRefresh,
} from "@fredica/react-flow-kit/ui";
import { CalendarClock, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { client } from "../client";
import { useAddressField } from "../use-address-field";
import { useWorkflowNames } from "../workflows/use-workflow-names";
import { BackfillDialog } from "./backfill-dialog";
import { HistoryDialog } from "./history-dialog";
import { useTexts } from "./messages";
import { ScheduleDialog } from "./schedule-dialog";
import { ScheduleRow } from "./schedule-row";

type Opened = { dialog: "edit"; schedule?: Schedule } | { dialog: "backfill" | "delete"; schedule: Schedule };

export function SchedulesPage(): ReactNode {
  const texts = useTexts();
  const refresh = useRefresh();
  const workflows = useWorkflowNames();
  const schedules = usePages(["schedules", "page"], (cursor) => client.schedules.list({ cursor }), {
    refetchInterval: 2000,
  });
  // It is in the address, so that Back from one of its runs comes to it again.
  const history = useAddressField("history");
  const withHistory = schedules.items?.find(({ id }) => id === history.value);
  const [opened, open] = useState<Opened>();
  const close = (): void => open(undefined);
  const toggle = useAction(({ id, paused }: Schedule) =>
    client.schedules[paused ? "resume" : "pause"](id).then(() => refresh("schedules")),
  );
  const nameOf = ({ name, workflow_def_id: id }: Schedule): string => name ?? workflows.get(id) ?? id;

  const add = (
    <Button variant="primary" icon={Plus} onClick={() => open({ dialog: "edit" })}>
      {texts.add}
    </Button>
  );
  return (
    <Page title={texts.title} description={texts.description} actions={add}>
      <ErrorNotice error={toggle.error} />
      <PagedList pages={schedules} empty={<EmptyState icon={CalendarClock} title={texts.none} />}>
        {(schedule) => (
          <ScheduleRow
            key={schedule.id}
            schedule={schedule}
            title={nameOf(schedule)}
            onOpen={(dialog) => (dialog === "history" ? history.onChange(schedule.id) : open({ dialog, schedule }))}
            onToggle={() => toggle.run(schedule)}
          />
        )}
      </PagedList>
      {withHistory && (
        <HistoryDialog schedule={withHistory} name={nameOf(withHistory)} onClose={() => history.onChange("")} />
      )}
      {opened?.dialog === "edit" && <ScheduleDialog schedule={opened.schedule} onClose={close} />}
      {opened?.dialog === "backfill" && (
        <BackfillDialog
          schedule={opened.schedule}
          onDone={() => {
            close();
            history.onChange(opened.schedule.id);
          }}
          onClose={close}
        />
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
