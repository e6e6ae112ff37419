import { ActionDialog, TextField, useAction } from "@fredica/react-flow-kit/ui";
import type { ReactNode } from "react";
import { client } from "../client";
import { useFields } from "../use-fields";
import { useTexts } from "./messages";

export function BackfillDialog({ id, onDone, onClose }: { id: string; onDone(): void; onClose(): void }): ReactNode {
  const texts = useTexts();
  const [dates, bind] = useFields({ from: "", to: "" });
  const backfill = useAction(() => client.schedules.backfill({ id, ...dates }).then(onDone));
  return (
    <ActionDialog
      title={texts.backfill}
      description={texts.backfillHelp}
      confirmLabel={texts.startRuns}
      action={backfill}
      onClose={onClose}
    >
      <div className="studio-pair">
        <TextField label={texts.from} type="date" required {...bind("from")} />
        <TextField label={texts.to} type="date" required min={dates.from} {...bind("to")} />
      </div>
    </ActionDialog>
  );
}
