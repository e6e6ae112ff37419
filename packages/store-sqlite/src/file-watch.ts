import { closeSync, fstatSync, openSync, readdirSync, readFileSync, readSync, type Stats, statSync } from "node:fs";

/** The last byte of the lock that every connection holds while it is open, on the database and on the log's index. */
const STANDING_LOCKS = [
  { ending: "", mark: " 1073742335\n" },
  { ending: "-shm", mark: " 128\n" },
];

const text = Buffer.alloc(2048);

/**
 * Tells whether other processes still know that this one has a database open. SQLite says so with POSIX locks, and a
 * process loses those when it closes any descriptor of the file, as a host that copies it does. The next process to come
 * would then reset the log's index under us, and delete the log as it leaves.
 */
export class FileWatch {
  /** The log has no locks, so this descriptor is safe to close. */
  private readonly log: number;
  /** Linux lists each descriptor's locks. Elsewhere only the log's deletion shows. */
  private readonly locks: { readonly info: number; readonly mark: string }[];
  readonly missesLocks: boolean;

  constructor(path: string) {
    this.log = openSync(`${path}-wal`, "r");
    const isListed = process.platform === "linux";
    const found = isListed ? findLocks(path) : [];
    this.missesLocks = isListed && found.length === 0;
    this.locks = found.map(({ info, mark }) => ({ info: openSync(info, "r"), mark }));
  }

  isIntact(): boolean {
    const holds = ({ info, mark }: FileWatch["locks"][number]): boolean =>
      text.toString("latin1", 0, readSync(info, text, 0, text.length, 0)).includes(mark);
    return this.locks.length > 0 ? this.locks.every(holds) : fstatSync(this.log).nlink > 0;
  }

  /** Gives the log if it has been deleted. */
  close(): Stats | undefined {
    const log = fstatSync(this.log);
    for (const descriptor of [this.log, ...this.locks.map(({ info }) => info)]) closeSync(descriptor);
    return log.nlink === 0 ? log : undefined;
  }
}

/** Whether anything in this process still has a deleted file open. */
export const isStillOpen = (deleted: Stats): boolean =>
  descriptorsOf(deleted).some((descriptor) => fstatSync(descriptor).nlink === 0);

/** All or none. SQLite takes no lock again while another of the process's connections believes that it has it. */
function findLocks(path: string): { info: string; mark: string }[] {
  try {
    const found = STANDING_LOCKS.flatMap(({ ending, mark }) => {
      const infos = descriptorsOf(statSync(path + ending)).map((descriptor) => `/proc/self/fdinfo/${descriptor}`);
      const info = infos.find((each) => readFileSync(each, "latin1").includes(mark));
      return info ? { info, mark } : [];
    });
    return found.length === STANDING_LOCKS.length ? found : [];
  } catch {
    // A sandbox may have no /proc.
    return [];
  }
}

function descriptorsOf({ dev, ino }: Stats): number[] {
  const isSameFile = (descriptor: number): boolean => {
    try {
      const stats = fstatSync(descriptor);
      return stats.dev === dev && stats.ino === ino;
    } catch {
      // It has been closed since it was listed, as the listing's own is.
      return false;
    }
  };
  return readdirSync("/dev/fd").map(Number).filter(isSameFile);
}
