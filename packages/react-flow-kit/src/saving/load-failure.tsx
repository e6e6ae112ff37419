import { History } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { useKit } from "../provider/fredica-provider";
import { useAccount } from "../session/account-scope";
import { Callout, ErrorNotice } from "../ui/feedback";
import { type BackupKind, findLeftBackups } from "./backups";
import { useTexts } from "./messages";
import { saysDeleted } from "./saver";

interface LoadFailureProps {
  kind: BackupKind;
  id: string | undefined;
  error: unknown;
  onRetry?: (() => void) | undefined;
}

/** Stands in for an editor that cannot open. If its document is gone, it says where the unsaved work is. */
export function LoadFailure({ kind, id, error, onRetry }: LoadFailureProps): ReactNode {
  const texts = useTexts();
  const { recoveryKey } = useKit();
  const { id: accountId } = useAccount();
  const [hasBackup, setHasBackup] = useState(false);
  useEffect(() => {
    if (recoveryKey === undefined || accountId === undefined || !saysDeleted(error)) return;
    const stop = new AbortController();
    findLeftBackups([recoveryKey, accountId, kind, ""], stop.signal, async (_key, { from }) => {
      if (from?.id === id) setHasBackup(true);
    }).catch(() => {});
    return () => stop.abort();
  }, [recoveryKey, accountId, kind, id, error]);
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
