import { SearchInput } from "@fredica/react-flow-kit/ui";
import { memo, type ReactNode, useEffect, useMemo, useRef, useState } from "react";
import { clockTime } from "./clock-time";
import { useTexts } from "./messages";

interface Line {
  start: number;
  text: string;
}

interface TimedLinesProps {
  lines: readonly Line[];
  /** Where the player is, in seconds. */
  time: number;
  onPick(start: number): void;
  searchable?: boolean;
}

/** Lines that keep up with the player. A click on one plays from there. */
export function TimedLines({ lines, time, onPick, searchable }: TimedLinesProps): ReactNode {
  const texts = useTexts();
  const [search, setSearch] = useState("");
  const list = useRef<HTMLOListElement>(null);
  const current = lines.findLastIndex(({ start }) => start <= time);
  const found = useMemo(() => {
    const wanted = search.trim().toLowerCase();
    return [...lines.entries()].filter(([, { text }]) => text.toLowerCase().includes(wanted));
  }, [lines, search]);

  useEffect(() => {
    const line = current < 0 ? null : list.current?.querySelector<HTMLElement>("[aria-current=true]");
    // The list stays still under a reader's pointer.
    if (line && !list.current?.matches(":hover")) list.current?.scrollTo({ top: line.offsetTop - 96 });
  }, [current]);

  return (
    <>
      {searchable && <SearchInput label={texts.search} value={search} onChange={setSearch} />}
      <ol ref={list} className="timed-lines">
        {found.map(([index, { start, text }]) => (
          <TimedLine key={index} start={start} text={text} isCurrent={index === current} onPick={onPick} />
        ))}
      </ol>
    </>
  );
}

const TimedLine = memo(
  ({ start, text, isCurrent, onPick }: Line & Pick<TimedLinesProps, "onPick"> & { isCurrent: boolean }) => (
    <li>
      <button type="button" aria-current={isCurrent} onClick={() => onPick(start)}>
        <time>{clockTime(start)}</time>
        {text}
      </button>
    </li>
  ),
);
