/** A long computation that yields wherever it may be paused, so that a server can let its event loop turn. */
export type Work<Result = void> = Generator<void, Result, void>;

export function finishNow<Result>(work: Work<Result>): Result {
  let next = work.next();
  while (!next.done) next = work.next();
  return next.value;
}

/** To offer a pause costs more than to deal with a typical node or edge. */
const ITEMS_BETWEEN_PAUSES = 32;

/** It also visits the items that `visit` appends. */
export function* eachInTurn<Item>(items: readonly Item[], visit: (item: Item, position: number) => void): Work {
  for (let position = 0; position < items.length; position++) {
    if (position > 0 && position % ITEMS_BETWEEN_PAUSES === 0) yield;
    visit(items[position] as Item, position);
  }
}

export function* mapInTurn<Item, Result>(
  items: readonly Item[],
  convert: (item: Item, position: number) => Result,
): Work<Result[]> {
  const results: Result[] = [];
  yield* eachInTurn(items, (item, position) => results.push(convert(item, position)));
  return results;
}
