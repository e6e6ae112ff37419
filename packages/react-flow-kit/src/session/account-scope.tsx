import { createContext, type ReactNode, useContext, useEffect, useMemo, useState, useSyncExternalStore } from "react";
import { StandIn, useCacheOwner, useKit } from "../provider/fredica-provider";
import { ErrorNotice } from "../ui/feedback";
import { AccountWatch } from "./account-watch";

interface Account {
  /** Undefined until the server has said. */
  id: string | undefined;
  isCurrent(): Promise<boolean>;
}

const RETRY_MS = 5000;

const AccountContext = createContext<Account | undefined>(undefined);

/** Keeps its children in one account. They get the provider's new client only once that is known to be of it. */
export function AccountScope({ onLeft, children }: { onLeft(): void; children: ReactNode }): ReactNode {
  const { client: given } = useKit();
  const [owner] = useState(useCacheOwner());
  const [watch] = useState(() => new AccountWatch(given));
  const { client, id, isLeft, error } = useSyncExternalStore(watch.subscribe, watch.getState, watch.getState);

  useEffect(() => {
    if (given) void watch.follow(given);
  }, [watch, given]);
  useEffect(() => {
    if (!given || !error) return;
    const timer = setInterval(() => watch.follow(given), RETRY_MS);
    return () => clearInterval(timer);
  }, [watch, given, error]);
  useEffect(() => {
    if (isLeft) onLeft();
  }, [isLeft, onLeft]);

  const account = useMemo(() => ({ id, isCurrent: () => watch.isCurrent() }), [watch, id]);
  return (
    <>
      {!!error && given && given !== client && (
        <div className="fr-account-unknown">
          <ErrorNotice error={error} onRetry={() => watch.follow(given)} />
        </div>
      )}
      <StandIn client={given && client} owner={owner}>
        <AccountContext.Provider value={account}>{children}</AccountContext.Provider>
      </StandIn>
    </>
  );
}

export function useAccount(): Account {
  return useContext(AccountContext) as Account;
}
