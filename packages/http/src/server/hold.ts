import { HOLD_MS } from "../routes/route";
import { emptyReply, jsonReply, type Reply } from "./reply";

const LET_GO = Symbol("let go");
const UNWATCHED_MS = 100;

/** Answers a wait: with its value, or with 202 once it has been held long enough and should be asked again. */
export async function hold(request: Request, wait: (signal: AbortSignal) => unknown): Promise<Reply> {
  const holding = new AbortController();
  let watched: AbortSignal | undefined;
  const letGo = (): void => holding.abort(LET_GO);
  // Watching a request costs more than a quick wait does, and a caller who leaves is noticed soon enough.
  let timer = setTimeout(() => {
    timer = setTimeout(letGo, HOLD_MS - UNWATCHED_MS);
    watched = request.signal;
    watched.addEventListener("abort", letGo);
    if (watched.aborted) letGo();
  }, UNWATCHED_MS);
  try {
    return jsonReply(await wait(holding.signal));
  } catch (error) {
    if (holding.signal.aborted) return emptyReply(202);
    throw error;
  } finally {
    clearTimeout(timer);
    watched?.removeEventListener("abort", letGo);
  }
}
