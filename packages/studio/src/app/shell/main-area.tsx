import { type ReactNode, useLayoutEffect, useRef } from "react";
import { useLocation } from "wouter";

/** Safari refuses more than 100 changes to the history in 10 seconds. */
const MS_BETWEEN_NOTES = 200;

/** The part that scrolls. Browsers bring back only the window's own scroll, so this notes its own in the history. */
export function Main({ children }: { children: ReactNode }): ReactNode {
  const element = useRef<HTMLElement>(null);
  const [path] = useLocation();
  // biome-ignore lint/correctness/useExhaustiveDependencies: each page has a scroll of its own
  useLayoutEffect(() => {
    const main = element.current as HTMLElement;
    const stop = new AbortController();
    const { signal } = stop;
    const address = location.pathname;
    let wanted: number | undefined = history.state?.scroll ?? 0;
    let timer: ReturnType<typeof setTimeout> | undefined;

    // A list may still be loading, so this is tried until the page is long enough or the user takes over.
    const restore = (): void => {
      if (wanted === undefined) return;
      main.scrollTop = wanted;
      if (main.scrollTop >= wanted - 1) wanted = undefined;
    };
    const note = (): void => {
      timer = undefined;
      if (wanted === undefined && location.pathname === address)
        history.replaceState({ ...history.state, scroll: main.scrollTop }, "");
    };
    const takeOver = (): void => {
      wanted = undefined;
      note();
    };
    const growth = new MutationObserver(restore);
    growth.observe(main, { childList: true, subtree: true });
    restore();
    main.addEventListener(
      "scroll",
      () => {
        timer ??= setTimeout(note, MS_BETWEEN_NOTES);
      },
      { signal },
    );
    addEventListener("click", takeOver, { signal, capture: true });
    main.addEventListener("wheel", takeOver, { signal, once: true, passive: true });
    return () => {
      stop.abort();
      growth.disconnect();
      clearTimeout(timer);
    };
  }, [path]);
  return (
    <main ref={element} className="studio-main">
      {children}
    </main>
  );
}
