import { useEffect, useRef, useState } from "react";

/** React Flow draws every node and edge again when one of its handlers is a new function. */
export function useStable<Handlers extends Record<string, (...args: never[]) => unknown>>(
  handlers: Handlers,
): Handlers {
  const latest = useRef(handlers);
  useEffect(() => {
    latest.current = handlers;
  });
  return useState(() => {
    const entries = Object.keys(handlers).map((name) => [name, (...args: never[]) => latest.current[name]?.(...args)]);
    return Object.fromEntries(entries);
  })[0];
}
