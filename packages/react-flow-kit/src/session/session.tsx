import { type ReactNode, useState } from "react";
import { useKit } from "../provider/fredica-provider";
import { AccountScope } from "./account-scope";

interface Opened {
  /** What to load. Undefined for a new document. */
  openedId: string | undefined;
  /** The editor has moved to this id by itself, as a first save does. */
  moveTo(id: string): void;
}

interface SessionProps {
  /** The document that the host wants shown. */
  asked?: string | undefined;
  children: ReactNode | ((opened: Opened) => ReactNode);
}

/**
 * Starts its children afresh when the host asks for another document, and not when it only catches up with the editor's
 * own id. It also does for another user or account, who may have a document with the same id.
 */
export function Session({ asked, children }: SessionProps): ReactNode {
  const { recoveryKey: user } = useKit();
  const fresh = { openedId: asked, asked, current: asked, user };
  const [session, setSession] = useState({ key: 0, ...fresh });
  const restart = (): void => setSession({ key: session.key + 1, ...fresh });
  const isOtherUser = user !== undefined && user !== session.user;
  const isOtherDocument = asked !== session.asked && (asked === undefined || asked !== session.current);
  if (isOtherDocument || (isOtherUser && session.user !== undefined)) restart();
  else if (isOtherUser || asked !== session.asked) setSession({ ...session, asked, user: user ?? session.user });

  const moveTo = (current: string): void => setSession((latest) => ({ ...latest, current }));
  return (
    <AccountScope key={session.key} onLeft={restart}>
      {typeof children === "function" ? children({ openedId: session.openedId, moveTo }) : children}
    </AccountScope>
  );
}
