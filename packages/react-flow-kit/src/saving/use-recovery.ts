import { useEffect, useState, useSyncExternalStore } from "react";
import { useKit } from "../provider/fredica-provider";
import { useAccount } from "../session/account-scope";
import { isSame } from "../state/compare";
import { newRequestId } from "../ui/request-id";
import { BackupWriter } from "./backup-writer";
import { type Backup, type BackupKey, type BackupKind, deleteBackups, findLeftBackups } from "./backups";
import type { Versioned } from "./saver";
import type { SavingOf } from "./use-saver";

export interface Recovery<Content> {
  /** The newest unsaved work that an editor which is gone has left. */
  offer: { backup: Backup<Content>; accept(): void; decline(): void } | undefined;
  /** There are unsaved changes, and the browser would not store them. */
  isFailing: boolean;
  /** The user has given up this editor's changes. */
  discard(): void;
}

const noChanges = () => () => {};

/** Backs up unsaved work in the browser, and finds what was left there. Without `saving`, it does nothing. */
export function useRecovery<Stored extends Versioned, Content>(
  kind: BackupKind,
  saving: SavingOf<Stored, Content> | undefined,
  content: Content,
): Recovery<Content> {
  const { recoveryKey } = useKit();
  const { id: accountId } = useAccount();
  // Both may come late. Another key or account after that starts a new session, with a new editor.
  const [own, setOwn] = useState<BackupWriter<Content>>();
  if (!own && recoveryKey !== undefined && accountId !== undefined)
    setOwn(new BackupWriter([recoveryKey, accountId, kind, newRequestId()]));
  const writer = recoveryKey === undefined ? undefined : saving && own;
  const { saver, baseline, isDirty } = saving ?? {};
  const { id, version = 0 } = saving?.stored ?? {};

  useEffect(() => {
    const from = id === undefined ? undefined : { id, version };
    if (isDirty) writer?.keep({ from, baseline: baseline as Content, content, at: Date.now() / 1000 });
    else writer?.clear();
  }, [writer, isDirty, id, version, baseline, content]);
  useEffect(() => () => writer?.close(), [writer]);

  const [left, setLeft] = useState<{ key: BackupKey; backup: Backup<Content> }[]>([]);
  useEffect(() => {
    if (!writer || !saver) return;
    const stop = new AbortController();
    const consider = async (key: BackupKey, backup: Backup<Content>): Promise<void> => {
      const { from } = backup;
      // What was done to a document that is gone can only become a new one.
      if (from?.id !== id && !(from && id === undefined && (await saver.isDeleted(from.id)))) return;
      // The tab ended during a save that got through.
      if (id !== undefined && isSame(backup.content, saver.getState().baseline)) return deleteBackups([key]);
      if (stop.signal.aborted) return;
      setLeft((others) => [...others, { key, backup }].sort((a, b) => b.backup.at - a.backup.at));
    };
    // Storage that cannot be read cannot be written either, and that is reported.
    findLeftBackups(writer.key, stop.signal, consider).catch(() => {});
    return () => {
      stop.abort();
      setLeft([]);
    };
  }, [writer, saver, id]);

  const isFailing = useSyncExternalStore(
    writer?.subscribe ?? noChanges,
    () => !!writer?.getState().isFailing,
    () => false,
  );
  const [newest, ...older] = left;
  const offer = newest && {
    backup: newest.backup,
    accept() {
      writer?.takeOver(newest.key);
      setLeft(older);
    },
    decline() {
      void deleteBackups([newest.key]);
      setLeft(older);
    },
  };
  return { offer, isFailing: isFailing && !!isDirty, discard: () => writer?.clear() };
}
