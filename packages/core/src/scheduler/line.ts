import TinyQueue from "tinyqueue";

/** A priority queue for items that mostly come in order. Only the others pay for a heap. */
export class Line<Item> {
  first: Item | undefined = undefined;
  /** Those behind the first that came in order, from `next` on. */
  private inOrder: Item[] = [];
  private next = 0;
  private others: TinyQueue<Item> | undefined = undefined;

  constructor(private readonly compare: (a: Item, b: Item) => number) {}

  add(item: Item): void {
    const { first, inOrder, compare } = this;
    if (first === undefined) {
      this.first = item;
    } else if (compare(item, this.next < inOrder.length ? (inOrder[inOrder.length - 1] as Item) : first) >= 0) {
      inOrder.push(item);
    } else {
      const overtakes = compare(item, first) < 0;
      this.others ??= new TinyQueue<Item>([], compare);
      this.others.push(overtakes ? first : item);
      if (overtakes) this.first = item;
    }
  }

  /** Drops the first. */
  shift(): void {
    const { inOrder, others } = this;
    const item = this.next < inOrder.length ? inOrder[this.next] : undefined;
    if (others?.length && (item === undefined || this.compare(others.peek() as Item, item) < 0)) {
      this.first = others.pop();
      return;
    }
    this.first = item;
    if (item === undefined || ++this.next < inOrder.length / 2) return;
    // Cutting off the front only once it is half keeps the cost of a shift constant.
    this.inOrder = inOrder.slice(this.next);
    this.next = 0;
  }

  /** Some items near the front, the first among them. */
  nearFront(count: number): Item[] {
    if (this.first === undefined) return [];
    const behind = [...this.inOrder.slice(this.next, this.next + count), ...(this.others?.data.slice(0, count) ?? [])];
    return [this.first, ...behind.sort(this.compare).slice(0, count - 1)];
  }

  keepOnly(isKept: (item: Item) => boolean): void {
    const kept = this.nearFront(Number.POSITIVE_INFINITY).filter(isKept);
    this.first = kept.shift();
    this.inOrder = kept;
    this.next = 0;
    this.others = undefined;
  }
}
