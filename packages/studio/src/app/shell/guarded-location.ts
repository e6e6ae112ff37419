import { EventEmitter } from "eventemitter3";
import { type RefObject, useEffect, useSyncExternalStore } from "react";
import { navigate } from "wouter/use-browser-location";

interface Guard {
  confirmLeave(): Promise<boolean>;
}

let guard: RefObject<Guard | null> | undefined;
let shown = location.pathname;
const events = new EventEmitter<"change">();

function showCurrent(): void {
  shown = location.pathname;
  events.emit("change");
}

const mayLeave = async (): Promise<boolean> => (await guard?.current?.confirmLeave()) ?? true;

/** A replacement renames the page that is shown, so nothing is left. */
async function go(to: string, options?: { replace?: boolean }): Promise<void> {
  if (!options?.replace && !(await mayLeave())) return;
  navigate(to, { ...options, state: options?.replace ? history.state : null });
  showCurrent();
}

// Back and Forward cannot be stopped, so the page stays until the user agrees, and else gets its address again.
addEventListener("popstate", async () => {
  if (await mayLeave()) showCurrent();
  else navigate(shown);
});

function subscribe(listener: () => void): () => void {
  events.on("change", listener);
  return () => events.off("change", listener);
}

/** The router's location. It changes only once an editor with unsaved work has let it. */
export function useGuardedLocation(): [string, typeof go] {
  return [useSyncExternalStore(subscribe, () => shown), go];
}

export function useLeaveGuard(editor: RefObject<Guard | null>): void {
  useEffect(() => {
    guard = editor;
    return () => {
      guard = undefined;
    };
  }, [editor]);
}
