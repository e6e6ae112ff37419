import { Ban } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useClient } from "../../provider/fredica-provider";
import { useAction } from "../../provider/resources";
import { Button } from "../../ui/button";
import { ActionDialog } from "../../ui/dialog";
import { useTexts } from "../messages";
import { useRun } from "../run-context";

export function CancelButton(): ReactNode {
  const { run } = useRun();
  const client = useClient();
  const texts = useTexts();
  const [isAsking, setIsAsking] = useState(false);
  const cancel = useAction(async () => {
    await client.runs.cancel(run.id);
    setIsAsking(false);
  });
  return (
    <>
      <Button icon={Ban} onClick={() => setIsAsking(true)}>
        {texts.cancelRun}
      </Button>
      {isAsking && (
        <ActionDialog
          title={texts.cancelTitle}
          description={texts.cancelHelp}
          confirmLabel={texts.cancelRun}
          cancelLabel={texts.keepRunning}
          danger
          action={cancel}
          onClose={() => setIsAsking(false)}
        />
      )}
    </>
  );
}
