import type { Command } from "commander";
import { EXIT } from "../exit-codes";

/** Takes a command's arguments and then its options, the global ones too. It may give an exit code. */
type Handler = (...args: never[]) => Promise<unknown>;

/** Makes a command's action. The handler is imported only when it is called, so that help waits for no engine. */
export type Action = (load: () => Promise<Handler>) => (this: Command) => Promise<void>;

export function actionsReportingTo(exitWith: (code: number) => void): Action {
  return (load) =>
    async function () {
      const options = this.optsWithGlobals();
      try {
        const code = await (await load())(...([...this.processedArgs, options] as never[]));
        exitWith(typeof code === "number" ? code : EXIT.ok);
      } catch (error) {
        exitWith((await import("../terminal/report-error")).reportError(error, options.json));
      }
    };
}
