import { Observable } from "../state/observable";
import { type Backup, type BackupKey, deleteBackups, withLock, writeBackup } from "./backups";

const MS_BETWEEN_WRITES = 250;

/** Keeps one editor's backup up to date. */
export class BackupWriter<Content> extends Observable<{ isFailing: boolean }> {
  private due: Backup<Content> | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private unlock: (() => void) | undefined;
  private queue: Promise<void> = Promise.resolve();
  private mayExist = false;
  private restored: BackupKey[] = [];

  constructor(readonly key: BackupKey) {
    super({ isFailing: false });
  }

  keep(backup: Backup<Content>): void {
    this.due = backup;
    this.timer ??= setTimeout(() => this.flush(), MS_BETWEEN_WRITES);
  }

  /** The editor has taken in another's backup, which goes only once its own is safe. */
  takeOver(key: BackupKey): void {
    this.restored.push(key);
  }

  /** Nothing is unsaved any more. */
  clear(): void {
    const stale = [...this.restored.splice(0), ...(this.mayExist ? [this.key] : [])];
    this.due = undefined;
    this.mayExist = false;
    if (stale.length > 0) this.queue = this.queue.then(() => deleteBackups(stale));
  }

  /** Leaves what is unsaved for the next editor. */
  close(): void {
    this.flush();
    this.queue = this.queue.then(() => {
      this.unlock?.();
      this.unlock = undefined;
    });
  }

  private flush(): void {
    const { due } = this;
    clearTimeout(this.timer);
    this.due = this.timer = undefined;
    if (!due) return;
    this.mayExist = true;
    const restored = [...this.restored];
    this.queue = this.queue.then(async () => {
      try {
        this.unlock ??= await this.lock();
        await writeBackup(this.key, due);
        if (this.state.isFailing) this.set({ isFailing: false });
        if (restored.length > 0) await deleteBackups(restored);
        this.restored = this.restored.filter((key) => !restored.includes(key));
      } catch {
        this.set({ isFailing: true });
      }
    });
  }

  private lock(): Promise<() => void> {
    return new Promise((onHeld, onRefused) => {
      withLock(this.key, () => new Promise((unlock) => onHeld(unlock))).catch(onRefused);
    });
  }
}
