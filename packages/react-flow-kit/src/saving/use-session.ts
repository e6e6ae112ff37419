import { useState } from "react";
import { useKit } from "../provider/fredica-provider";

interface Session {
  /** It changes when the editor must start afresh. */
  key: number;
  /** What to load. Undefined for a new document. */
  openedId: string | undefined;
  /** The editor has moved to this id by itself, as a first save does. */
  moveTo(id: string): void;
}

/**
 * Starts afresh when the host asks for another document, and not when it only catches up with the editor's own id.
 * It also does for another user, who may have a document with the same id.
 */
export function useSession(asked: string | undefined): Session {
  const { recoveryKey: user } = useKit();
  const fresh = { openedId: asked, asked, current: asked, user };
  const [session, setSession] = useState({ key: 0, ...fresh });
  const isOtherUser = user !== undefined && user !== session.user;
  const isOtherDocument = asked !== session.asked && (asked === undefined || asked !== session.current);
  if (isOtherDocument || (isOtherUser && session.user !== undefined)) setSession({ key: session.key + 1, ...fresh });
  else if (isOtherUser || asked !== session.asked) setSession({ ...session, asked, user: user ?? session.user });
  const { key, openedId } = session;
  return { key, openedId, moveTo: (current) => setSession((latest) => ({ ...latest, current })) };
}
