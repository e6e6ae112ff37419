/** A notification holds under 8,000 bytes, and base64 takes four for every three. */
const PIECE_BYTES = 5800;

/** Gives the notifications that carry these messages. PostgreSQL delivers those of one statement together and in order. */
export function pack(sender: string, messages: readonly string[]): string[] {
  const bytes = Buffer.from(JSON.stringify(messages));
  const count = Math.ceil(bytes.length / PIECE_BYTES);
  return Array.from({ length: count }, (_, position) => {
    const piece = bytes.subarray(position * PIECE_BYTES, (position + 1) * PIECE_BYTES);
    return `${sender} ${position} ${count} ${piece.toString("base64")}`;
  });
}

/** Puts the notifications that one connection receives together again. */
export class Unpacker {
  private pieces: Buffer[] = [];

  /** Gives the messages that this notification completes. */
  add(payload: string): string[] {
    const [, position, count, piece = ""] = payload.split(" ");
    if (position === "0") this.pieces = [];
    if (this.pieces.push(Buffer.from(piece, "base64")) !== Number(count)) return [];
    return JSON.parse(Buffer.concat(this.pieces.splice(0)).toString());
  }
}
