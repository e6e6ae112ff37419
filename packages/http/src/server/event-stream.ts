import { setImmediate as nextTurn } from "node:timers/promises";
import { HEARTBEAT_MS } from "../routes/route";
import type { Failure } from "./failures";
import { emptyReply, PRIVATE_HEADERS, type Reply } from "./reply";
import { SHORT_TEXT, type UnsentText, type UnsentTexts } from "./unsent-texts";

export interface StreamItem {
  seq: number;
  live?: boolean;
}

export interface StreamSource {
  open(signal: AbortSignal): AsyncIterable<StreamItem>;
  /** Whether the caller may still read it. */
  isAllowed(): Promise<boolean>;
  /** It also tells the host of a fault. */
  failureOf(thrown: unknown): Failure;
}

/** How long a verdict holds. It is less than a heartbeat, so that each heartbeat asks again. */
const VERDICT_MS = 10_000;
/** How long the headers wait for a first item, so that a refusal can still have its own status. */
const OPENING_MS = 1000;
const CHUNK_CHARACTERS = 32 * 1024;
const HEARTBEAT = ":\n\n";

const HEADERS = {
  ...PRIVATE_HEADERS,
  "content-type": "text/event-stream",
  // Compression and nginx would each hold events back.
  "cache-control": "no-store, no-transform",
  "x-accel-buffering": "no",
};

/** Server-sent events. Items are taken from `open` only as fast as the client reads them. */
export async function streamEvents(
  request: Request,
  unsent: UnsentTexts,
  { open, isAllowed, failureOf }: StreamSource,
): Promise<Reply> {
  let allowedAt = performance.now();
  const isStillAllowed = async (): Promise<boolean> => {
    if (performance.now() - allowedAt < VERDICT_MS) return true;
    allowedAt = performance.now();
    return isAllowed().catch((error: unknown) => {
      failureOf(error);
      return false;
    });
  };
  const following = new AbortController();
  const items = open(following.signal)[Symbol.asyncIterator]();
  const take = (): Promise<IteratorResult<StreamItem>> => {
    // A stream that was stopped must never pass for one that has ended.
    const step = items.next().finally(() => following.signal.throwIfAborted());
    // It may fail while a slow client is not reading, and is looked at again later.
    step.catch(() => {});
    return step;
  };
  const stop = (): void => {
    request.signal.removeEventListener("abort", stop);
    following.abort();
    items.return?.().catch(() => {});
  };
  let next = take();
  request.signal.addEventListener("abort", stop);
  if (request.signal.aborted) stop();

  let first: IteratorResult<StreamItem> | undefined;
  try {
    first = await within(OPENING_MS, next);
  } catch (error) {
    if (following.signal.aborted) return emptyReply(503);
    stop();
    throw error;
  }
  // This is also what tells an EventSource to stop reconnecting.
  if (first?.done || request.method === "HEAD") {
    stop();
    return emptyReply(204);
  }

  let isCancelled = false;
  let isOver = false;
  /** What is left of a very large item. */
  let long: UnsentText | undefined;
  const body = new ReadableStream<Uint8Array>(
    {
      // Some servers send no headers before the first bytes.
      start: (stream) => stream.enqueue(Buffer.from(HEARTBEAT)),
      async pull(stream) {
        const piece = long?.nextPiece();
        if (piece) return stream.enqueue(piece);
        if (isOver) return stream.close();
        let text = "";
        isOver = true;
        try {
          let step = await within(HEARTBEAT_MS, next);
          // Items that are ready together share a write.
          const turn = nextTurn(undefined);
          while (step && !step.done) {
            text += frameOf(step.value);
            next = take();
            step = text.length < CHUNK_CHARACTERS ? await Promise.race([next, turn]) : undefined;
          }
          if (step) text += "event: end\ndata: {}\n\n";
          else isOver = false;
        } catch (error) {
          if (!following.signal.aborted) {
            const { status, body } = failureOf(error);
            text += `event: failure\ndata: ${JSON.stringify({ ...body, status })}\n\n`;
          }
        }
        // It is cut rather than failed, so that a client whose token ran out comes back with a new one.
        if (!following.signal.aborted && !(await isStillAllowed())) [text, isOver] = ["", true];
        if (isCancelled) return;
        // So it is when there is no room. The client comes back, and misses only what was live.
        if (text.length > SHORT_TEXT && !unsent.hasRoomFor(text)) [text, isOver] = ["", true];
        if (isOver) stop();
        if (text.length <= SHORT_TEXT) return stream.enqueue(Buffer.from(text || HEARTBEAT));
        long = unsent.keep(text, (error) => {
          stop();
          stream.error(error);
        });
        stream.enqueue(long.nextPiece() as Uint8Array);
      },
      cancel() {
        isCancelled = true;
        long?.drop();
        stop();
      },
    },
    { highWaterMark: 0 },
  );
  return { status: 200, headers: { ...HEADERS }, body };
}

/** A live item has no id, so a client that comes back names the last stored one. */
function frameOf(item: StreamItem): string {
  return `${item.live ? "" : `id: ${item.seq}\n`}data: ${JSON.stringify(item)}\n\n`;
}

function within<Value>(ms: number, promise: Promise<Value>): Promise<Value | undefined> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => resolve(undefined), ms);
    promise.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
