// TypeScript declares WebAssembly only along with the DOM.
declare const WebAssembly: {
  Memory: new (pages: { initial: number; maximum: number }) => { buffer: ArrayBuffer; grow(pages: number): number };
};

const PAGE_BYTES = 65_536;
/** The least and the most that this build of QuickJS accepts: 16 MiB and 2 GiB. */
const MIN_PAGES = 256;
const MAX_PAGES = 32_768;

/** All the memory that QuickJS has. Its own limit misses some allocations; this one cannot. */
export class CappedMemory extends WebAssembly.Memory {
  readonly maxBytes: number;
  /** The last attempt to grow was refused. Without memory, QuickJS often cannot make the error that would say so. */
  exhausted = false;

  constructor(bytes: number) {
    const maximum = Math.min(Math.max(Math.floor(bytes / PAGE_BYTES), MIN_PAGES), MAX_PAGES);
    super({ initial: MIN_PAGES, maximum });
    this.maxBytes = maximum * PAGE_BYTES;
  }

  override grow(pages: number): number {
    this.exhausted = true;
    const previous = super.grow(pages);
    this.exhausted = false;
    return previous;
  }
}
