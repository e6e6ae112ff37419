import { FredicaError } from "@fredica/core";

/** A text up to this long is handed to the socket whole, and not counted. */
export const SHORT_TEXT = 256 * 1024;
const PIECE_BYTES = 64 * 1024;
const STALL_MS = 60_000;

export interface UnsentText {
  /** Undefined after the last. */
  nextPiece(): Uint8Array | undefined;
  drop(): void;
}

/** The long texts that clients have yet to take. Each costs its length for as long as its client is slow. */
export class UnsentTexts {
  private bytes = 0;

  constructor(private readonly mostBytes: number) {}

  /** One text always has room, however long it is. */
  hasRoomFor(text: string): boolean {
    return this.bytes === 0 || this.bytes + text.length <= this.mostBytes;
  }

  /** If no piece is taken for a minute, the text is dropped and `onStall` is called. */
  keep(text: string, onStall: (error: Error) => void): UnsentText {
    let rest: Buffer | undefined = Buffer.from(text);
    const size = rest.length;
    this.bytes += size;
    const drop = (): void => {
      clearTimeout(timer);
      if (rest) this.bytes -= size;
      rest = undefined;
    };
    const timer = setTimeout(() => {
      drop();
      onStall(new Error("The client has stopped reading."));
    }, STALL_MS).unref();
    const nextPiece = (): Uint8Array | undefined => {
      if (!rest) return undefined;
      // A copy, as a view would keep the whole text in memory.
      const piece = Buffer.from(rest.subarray(0, PIECE_BYTES));
      rest = rest.subarray(PIECE_BYTES);
      if (rest.length === 0) drop();
      else timer.refresh();
      return piece;
    };
    return { nextPiece, drop };
  }

  /** The text as a body, which is counted until it has been read. */
  streamOf(text: string): ReadableStream<Uint8Array> {
    let stream: ReadableStreamDefaultController<Uint8Array>;
    const { nextPiece, drop } = this.keep(text, (error) => stream.error(error));
    const pull = (): void => {
      const piece = nextPiece();
      if (piece) stream.enqueue(piece);
      else stream.close();
    };
    const start = (controller: typeof stream): void => {
      stream = controller;
    };
    return new ReadableStream({ start, pull, cancel: drop }, { highWaterMark: 0 });
  }
}

export function serverBusy(): FredicaError<string> {
  return new FredicaError<string>("server_busy", "Too many large answers are on their way to clients. Try again soon.");
}
