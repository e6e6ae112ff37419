import { closeSync, constants, openSync, readSync, statSync, writeSync } from "node:fs";

/** A mark that stands this long, while its process has no lock, was left by one that died. */
const ABANDONED_MS = 500;
const NOBODY = new Float64Array(1);

/**
 * Says, in a small file, that a transaction is under way. Another thread can make a process lose its write lock in the
 * middle of one (see `FileWatch`), and a second writer would then damage the database. Copying does not undo a mark.
 */
export class WriterMark {
  private readonly descriptor: number;
  private readonly value = new Float64Array(1);
  private other = { value: 0, since: 0 };
  private isSet = false;

  constructor(databasePath: string) {
    const { mode } = statSync(databasePath);
    this.descriptor = openSync(`${databasePath}-writer`, constants.O_RDWR | constants.O_CREAT, mode & 0o666);
  }

  /** To be called with the write lock. False if the last writer may not have finished. */
  set(): boolean {
    const { descriptor, value } = this;
    readSync(descriptor, value.fill(0), 0, value.byteLength, 0);
    const [found = 0] = value;
    if (found !== 0) {
      if (!Object.is(found, this.other.value)) this.other = { value: found, since: performance.now() };
      if (performance.now() - this.other.since < ABANDONED_MS) return false;
    }
    writeSync(descriptor, value.fill(1 + Math.random()), 0, value.byteLength, 0);
    this.isSet = true;
    return true;
  }

  clear(): void {
    if (this.isSet) writeSync(this.descriptor, NOBODY, 0, NOBODY.byteLength, 0);
    this.isSet = false;
  }

  close(): void {
    closeSync(this.descriptor);
  }
}
