import type { Schedule } from "@fredica/core";
import { ActionDialog, newRequestId, TextField, useAction, useRefresh } from "@fredica/react-flow-kit/ui";
import { type ReactNode, useState } from "react";
import { client } from "../client";
import { useFields } from "../use-fields";
import { useTexts } from "./messages";

const MOST_DATES = 1000;
const DAY_MS = 86_400_000;

export function BackfillDialog({
  schedule,
  onDone,
  onClose,
}: {
  schedule: Schedule;
  onDone(): void;
  onClose(): void;
}): ReactNode {
  const texts = useTexts();
  const refresh = useRefresh();
  const [{ from, to }, bind] = useFields({ from: "", to: "" });
  const [dialogId] = useState(newRequestId);
  // Swedish writes a date as ISO does.
  const today = new Date().toLocaleDateString("sv", { timeZone: schedule.timezone });
  const isFuture = (date: string): boolean => Date.parse(date) > Date.parse(today);
  const length = (Date.parse(to) - Date.parse(from)) / DAY_MS + 1;
  const fromProblem = isFuture(from) && texts.future(today);
  const toProblem =
    (isFuture(to) && texts.future(today)) || (length < 1 && texts.backwards) || (length > MOST_DATES && texts.tooMany);
  const backfill = useAction(async () => {
    if (fromProblem || toProblem) return;
    await client.schedules.backfill({ id: schedule.id, from, to, request_id: `${dialogId}/${from}/${to}` });
    await refresh("schedules");
    onDone();
  });
  return (
    <ActionDialog
      title={texts.backfill}
      description={texts.backfillHelp}
      confirmLabel={texts.startRuns}
      action={backfill}
      onClose={onClose}
    >
      <div className="studio-pair">
        <TextField label={texts.from} type="date" required max={today} error={fromProblem} {...bind("from")} />
        <TextField label={texts.to} type="date" required min={from} max={today} error={toProblem} {...bind("to")} />
      </div>
    </ActionDialog>
  );
}
