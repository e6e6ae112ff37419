import { HOLD_MS } from "../routes/route";
import { emptyResponse, jsonResponse } from "./responses";

const LET_GO = Symbol("let go");

/** Answers a wait: with its value, or with 202 once it has been held long enough and should be asked again. */
export async function hold(request: Request, wait: (signal: AbortSignal) => unknown): Promise<Response> {
  const holding = new AbortController();
  const letGo = (): void => holding.abort(LET_GO);
  const timer = setTimeout(letGo, HOLD_MS);
  const { signal } = request;
  signal.addEventListener("abort", letGo);
  if (signal.aborted) letGo();
  try {
    return jsonResponse(await wait(holding.signal));
  } catch (error) {
    if (holding.signal.aborted) return emptyResponse(202);
    throw error;
  } finally {
    clearTimeout(timer);
    signal.removeEventListener("abort", letGo);
  }
}
