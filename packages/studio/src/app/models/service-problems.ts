import { useTexts } from "./messages";

interface Service {
  base_url: string;
  api_key: string;
  dropsKey: boolean;
}

const SHORTEST_KEY = 8;
const KEY = /^[!-~][ -~]*$/;
const CREDENTIAL_NAME = /key|token|secret|pass|auth|^sig|^code$/i;

/** What the server would refuse in a service's address and key, in words for each field. An empty one is not judged. */
export function useServiceProblems({ base_url, api_key, dropsKey }: Service): { address?: string; key?: string } {
  const texts = useTexts();
  const addressProblem = (): string | undefined => {
    if (!/^https?:\/\//i.test(base_url.trim()) || !URL.canParse(base_url)) return texts.badAddress;
    const { username, password, searchParams } = new URL(base_url);
    const holdsKey = username || password || [...searchParams.keys()].some((name) => CREDENTIAL_NAME.test(name));
    return holdsKey ? texts.keyInAddress : undefined;
  };
  const key = dropsKey ? "" : api_key.trim();
  const keyProblem = !KEY.test(key) ? texts.badKey : key.length < SHORTEST_KEY ? texts.shortKey : undefined;
  return { address: base_url.trim() ? addressProblem() : undefined, key: key ? keyProblem : undefined };
}
