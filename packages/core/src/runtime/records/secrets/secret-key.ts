import { createCipheriv, createDecipheriv, createHmac, hkdfSync, randomBytes } from "node:crypto";

const CIPHER = "aes-256-gcm";
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

/** One of the host's keys. Each use has its own derived key, so what is stored for one says nothing of another. */
export class SecretKey {
  /** Tells which key sealed a value. It is stored. */
  readonly id: string;
  private readonly sealing: Buffer;
  private readonly signing: Buffer;

  constructor(text: string) {
    const derive = (use: string, bytes: number): Buffer =>
      Buffer.from(hkdfSync("sha256", text, "", `fredica secrets: ${use}`, bytes));
    this.id = derive("id", 8).toString("hex");
    this.sealing = derive("seal", 32);
    this.signing = derive("sign", 32);
  }

  /** The result opens only with the same `place`, so a value that is copied to another name or tenant is useless. */
  seal(value: string, place: string): string {
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv(CIPHER, this.sealing, nonce).setAAD(Buffer.from(place));
    // As JSON, half a surrogate pair survives UTF-8.
    const parts = [nonce, cipher.update(JSON.stringify(value)), cipher.final(), cipher.getAuthTag()];
    return Buffer.concat(parts).toString("base64");
  }

  /** Undefined if the sealed text or its place has been changed. */
  open(sealed: string, place: string): string | undefined {
    const bytes = Buffer.from(sealed, "base64");
    try {
      const nonce = bytes.subarray(0, NONCE_BYTES);
      const decipher = createDecipheriv(CIPHER, this.sealing, nonce, { authTagLength: TAG_BYTES });
      decipher.setAAD(Buffer.from(place)).setAuthTag(bytes.subarray(-TAG_BYTES));
      const parts = [decipher.update(bytes.subarray(NONCE_BYTES, -TAG_BYTES)), decipher.final()];
      return JSON.parse(Buffer.concat(parts).toString());
    } catch {
      return undefined;
    }
  }

  /** Stands for a value in a receipt, where a plain hash would let a reader of the database test guesses. */
  sign(value: string): string {
    return createHmac("sha256", this.signing).update(value).digest("base64url");
  }
}
