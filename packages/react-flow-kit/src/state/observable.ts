import { EventEmitter } from "eventemitter3";

/** State that lives outside React, in the shape that `useSyncExternalStore` reads. */
export class Observable<State extends object> {
  private readonly events = new EventEmitter<"change">();

  constructor(protected state: State) {}

  readonly getState = (): State => this.state;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.events.on("change", listener);
    return () => this.events.off("change", listener);
  };

  protected set(changes: Partial<State>): void {
    this.state = { ...this.state, ...changes };
    this.events.emit("change");
  }
}
