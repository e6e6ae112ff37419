import { Button, Dialog, ErrorNotice, useAction, useRefresh } from "@fredica/react-flow-kit/ui";
import { CircleStop } from "lucide-react";
import type { ReactNode } from "react";
import { client } from "../client";
import { useTexts } from "./messages";

export function StopBackfillButton({ id }: { id: string }): ReactNode {
  const texts = useTexts();
  const refresh = useRefresh();
  const stop = useAction(() => client.schedules.stopBackfill(id).then(() => refresh("schedules")));
  return (
    <>
      <Button size="small" icon={CircleStop} busy={stop.busy} onClick={() => stop.run()}>
        {texts.stopBackfill}
      </Button>
      {stop.error && (
        <Dialog title={texts.stopBackfill} onClose={stop.reset}>
          <ErrorNotice error={stop.error} />
        </Dialog>
      )}
    </>
  );
}
