import { useEffect, useMemo, useState } from "react";
import { useKit } from "../../provider/fredica-provider";
import { type MocksKey, readMocks, writeMocks } from "../../saving/backups";
import { useAccount } from "../../session/account-scope";
import type { Starting } from "../../start-panel/use-start";

/** Keeps a workflow's mocks in the browser, if it lets us. Gives false until the last ones have been put back. */
export function useKeptMocks(definitionId: string | undefined, { mocks, setMocks }: Starting): boolean {
  const { recoveryKey } = useKit();
  const { id: accountId } = useAccount();
  const key = useMemo((): MocksKey | undefined => {
    if (recoveryKey === undefined || accountId === undefined || definitionId === undefined) return undefined;
    return [recoveryKey, accountId, "mocks", definitionId];
  }, [recoveryKey, accountId, definitionId]);
  const [isReady, setIsReady] = useState(!key || mocks !== undefined);
  useEffect(() => {
    if (!key) return;
    const work = isReady ? writeMocks(key, mocks) : readMocks(key).then(setMocks);
    work.catch(() => {}).then(() => setIsReady(true));
  }, [key, isReady, mocks, setMocks]);
  return isReady;
}
