import { History } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { useKit } from "../provider/fredica-provider";
import { Callout, ErrorNotice } from "../ui/feedback";
import { type BackupKey, findLeftBackups } from "./backups";
import { useTexts } from "./messages";
import { saysDeleted } from "./saver";

interface LoadFailureProps {
  kind: BackupKey[1];
  id: string | undefined;
  error: unknown;
  onRetry?: (() => void) | undefined;
}

/** Stands in for an editor that cannot open. If its document is gone, it says where the unsaved work is. */
export function LoadFailure({ kind, id, error, onRetry }: LoadFailureProps): ReactNode {
  const texts = useTexts();
  const { recoveryKey } = useKit();
  const [hasBackup, setHasBackup] = useState(false);
  useEffect(() => {
    if (recoveryKey === undefined || !saysDeleted(error)) return;
    const stop = new AbortController();
    findLeftBackups([recoveryKey, kind, ""], stop.signal, async (_key, { from }) => {
      if (from?.id === id) setHasBackup(true);
    }).catch(() => {});
    return () => stop.abort();
  }, [recoveryKey, kind, id, error]);
  return (
    <div className="fr-editor-failure fr-stack">
      <ErrorNotice error={error} onRetry={onRetry} />
      {hasBackup && (
        <Callout tone="accent" icon={History}>
          {texts.leftBehind[kind]}
        </Callout>
      )}
    </div>
  );
}
