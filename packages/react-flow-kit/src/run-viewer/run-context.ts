import type { RunSummary, RunTrace } from "@fredica/core/model";
import { createContext, useContext, useEffect, useState } from "react";
import type { RunOutline } from "./trace/run-outline";

/** What every part of the viewer knows. It is a new object whenever the trace has changed. */
export interface RunView {
  run: RunSummary;
  /** The run that has carried this one on. */
  later: RunSummary | undefined;
  outline: RunOutline;
  trace: RunTrace;
  isLive: boolean;
  selected: string | undefined;
  /** Also opens the slots around the node. */
  select(path: string | undefined): void;
  /** The paths of the slots, items and `for_each` nodes that show what is inside them. */
  expanded: ReadonlySet<string>;
  toggle(path: string): void;
  openRun(runId: string): void;
  onCarriedOn: ((runId: string) => void) | undefined;
}

export const RunContext = createContext<RunView | null>(null);

export function useRun(): RunView {
  return useContext(RunContext) as RunView;
}

/** The present in Unix seconds, ticking for as long as the run goes on, and after that its end. */
export function useRunClock(): number {
  const { run, isLive } = useRun();
  const [, tick] = useState(0);
  useEffect(() => {
    const timer = isLive ? setInterval(() => tick(Date.now()), 1000) : undefined;
    return () => clearInterval(timer);
  }, [isLive]);
  return run.completed_at ?? Date.now() / 1000;
}
