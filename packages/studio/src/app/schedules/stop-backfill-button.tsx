import { ActionDialog, Button, useAction, useRefresh } from "@fredica/react-flow-kit/ui";
import { CircleStop } from "lucide-react";
import { type ReactNode, useState } from "react";
import { client } from "../client";
import { useTexts } from "./messages";

export function StopBackfillButton({ id }: { id: string }): ReactNode {
  const texts = useTexts();
  const refresh = useRefresh();
  const [isAsking, setIsAsking] = useState(false);
  const stop = useAction(() => client.schedules.stopBackfill(id).then(() => refresh("schedules")));
  return (
    <>
      <Button size="small" icon={CircleStop} onClick={() => setIsAsking(true)}>
        {texts.stopBackfill}
      </Button>
      {isAsking && (
        <ActionDialog
          title={texts.stopBackfill}
          description={texts.stopHelp}
          confirmLabel={texts.stop}
          danger
          action={stop}
          onClose={() => setIsAsking(false)}
        />
      )}
    </>
  );
}
