import type { Json } from "@fredica/core/model";
import { createContext, useContext, useState, useSyncExternalStore } from "react";
import { Observable } from "../state/observable";

/** Text that does not parse, so that its field still has the value from before. */
export interface Unapplied {
  /** The node whose field it is. Undefined for the workflow's own. */
  owner: string | undefined;
  /** Tells it from the owner's other fields. */
  name: string;
  label: string;
  text: string;
  fault: Error;
  means: Json | undefined;
}

/** Keeps such texts while their fields are out of sight. */
export class UnappliedTexts extends Observable<{ all: readonly Unapplied[] }> {
  constructor() {
    super({ all: [] });
  }

  replace(old: Unapplied | undefined, next?: Unapplied): void {
    if (old || next) this.set({ all: [...this.state.all.filter((each) => each !== old), ...(next ? [next] : [])] });
  }

  changeOwner(from: string, owner: string): void {
    this.set({ all: this.state.all.map((each) => (each.owner === from ? { ...each, owner } : each)) });
  }
}

export const UnappliedContext = createContext<{ texts: UnappliedTexts; owner: string | undefined } | undefined>(
  undefined,
);

/** One field's unapplied text, and a way to set or drop it. Outside an `UnappliedContext`, it ends with the field. */
export function useUnapplied(
  name: string,
): [Unapplied | undefined, (next?: Omit<Unapplied, "owner" | "name">) => void] {
  const [own] = useState(() => new UnappliedTexts());
  const { texts = own, owner } = useContext(UnappliedContext) ?? {};
  const find = (): Unapplied | undefined =>
    texts.getState().all.find((each) => each.owner === owner && each.name === name);
  return [
    useSyncExternalStore(texts.subscribe, find, find),
    (next) => texts.replace(find(), next && { ...next, owner, name }),
  ];
}
