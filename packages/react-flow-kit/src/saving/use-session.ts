import { useState } from "react";

interface Session {
  /** It changes when the editor must start afresh. */
  key: number;
  /** What to load. Undefined for a new document. */
  openedId: string | undefined;
  /** The editor has moved to this id by itself, as a first save does. */
  moveTo(id: string): void;
}

/** Starts afresh when the host asks for another document, and not when it only catches up with the editor's own id. */
export function useSession(asked: string | undefined): Session {
  const [session, setSession] = useState({ key: 0, openedId: asked, asked, current: asked });
  if (asked !== session.asked) {
    const isCurrent = asked !== undefined && asked === session.current;
    setSession(isCurrent ? { ...session, asked } : { key: session.key + 1, openedId: asked, asked, current: asked });
  }
  const { key, openedId } = session;
  return { key, openedId, moveTo: (current) => setSession((latest) => ({ ...latest, current })) };
}
