export interface Allocator {
  _malloc(bytes: number): number;
  _free(address: number): void;
}

/**
 * This build of QuickJS lays out its memory as static data, a stack of this size, and then the heap.
 * That is why package.json pins its version.
 */
export const STACK_BYTES = 5 * 1024 * 1024;
/** Covers what is allocated before the first probe, and the allocator's own headers. */
const MARGIN = 4096;

/** Where the unused rest of the heap begins: no gap between blocks can hold a block this large. */
export function heapEnd(allocator: Allocator): number {
  const address = allocator._malloc(1024 * 1024);
  allocator._free(address);
  return address;
}

/**
 * Copies all of QuickJS's state, the allocator's included, and gives a function that puts it back. That undoes
 * whatever an expression did, for a small part of the cost of a new context. Call both only between calls to QuickJS,
 * when its stack is empty.
 */
export function snapshot(memory: { buffer: ArrayBuffer }, allocator: Allocator, heapStart: number): () => void {
  const heapAddress = heapStart - MARGIN;
  const end = heapEnd(allocator) + MARGIN;
  const staticData = new Uint8Array(memory.buffer.slice(0, heapStart - STACK_BYTES));
  const heap = new Uint8Array(memory.buffer.slice(heapAddress, end));
  return () => {
    const bytes = new Uint8Array(memory.buffer);
    bytes.set(staticData);
    bytes.set(heap, heapAddress);
  };
}
