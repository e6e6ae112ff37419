import { useVirtualizer } from "@tanstack/react-virtual";
import { type ReactNode, useEffect, useRef } from "react";

interface VirtualListProps<Item> {
  label: string;
  items: readonly Item[];
  rowHeight: number;
  keyOf(item: Item): string;
  /** The key of a row to scroll to, when it changes. */
  reveal?: string | undefined;
  /** Keeps new rows in view, unless the user has scrolled away from the end. */
  followsEnd?: boolean;
  children(item: Item): ReactNode;
}

/** A list of any length, of which only the rows in view are drawn. */
export function VirtualList<Item>(props: VirtualListProps<Item>): ReactNode {
  const { label, items, rowHeight, keyOf, reveal, followsEnd, children } = props;
  const scroller = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualizer({
    count: items.length,
    estimateSize: () => rowHeight,
    getScrollElement: () => scroller.current,
    overscan: 6,
    useFlushSync: false,
  });

  const heightBefore = useRef(0);
  useEffect(() => {
    const list = scroller.current;
    const wasAtEnd = list && list.scrollTop + list.clientHeight >= heightBefore.current - rowHeight;
    heightBefore.current = items.length * rowHeight;
    if (followsEnd && wasAtEnd && reveal === undefined) list.scrollTop = heightBefore.current;
  }, [items.length, rowHeight, followsEnd, reveal]);

  // biome-ignore lint/correctness/useExhaustiveDependencies: rows that come later must not move the list
  useEffect(() => {
    const index = items.findIndex((item) => keyOf(item) === reveal);
    if (index >= 0) virtualizer.scrollToIndex(index);
  }, [reveal]);

  return (
    <div ref={scroller} className="fr-virtual-list">
      <ul aria-label={label} style={{ height: virtualizer.getTotalSize() }}>
        {virtualizer.getVirtualItems().map(({ index, start }) => {
          const item = items[index] as Item;
          return (
            <li
              key={keyOf(item)}
              aria-posinset={index + 1}
              aria-setsize={items.length}
              style={{ top: start, height: rowHeight }}
            >
              {children(item)}
            </li>
          );
        })}
      </ul>
    </div>
  );
}
