import type { Page } from "@fredica/core";
import { printJson, tell } from "./streams";
import { type Cell, printTable } from "./table";

const PAGE_SIZE = 200;

/** The first `most` items of a paged list. */
export async function readPages<Item>(
  list: (page: { cursor: string | null; limit: number }) => Promise<Page<Item>>,
  most: number = Number.POSITIVE_INFINITY,
): Promise<Item[]> {
  const items: Item[] = [];
  let cursor: string | null = null;
  do {
    const page: Page<Item> = await list({ cursor, limit: Math.min(PAGE_SIZE, most - items.length) });
    items.push(...page.items);
    cursor = page.next_cursor;
  } while (cursor !== null && items.length < most);
  return items;
}

export interface Layout<Item> {
  columns: Record<string, (item: Item) => Cell>;
  /** Said on stderr, in place of a table with no rows. */
  ifNone: string;
}

export function printList<Item>(items: readonly Item[], { columns, ifNone }: Layout<Item>, asJson = false): void {
  const cellsOf = (item: Item): Cell[] => Object.values(columns).map((cell) => cell(item));
  if (asJson) printJson({ items });
  else if (items.length === 0) tell(ifNone);
  else printTable(Object.keys(columns), items.map(cellsOf));
}
