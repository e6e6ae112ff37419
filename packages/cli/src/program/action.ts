import module from "node:module";
import type { Command } from "commander";
import { EXIT } from "../exit-codes";
import { codeCacheFolder } from "../host/usual-folders";

/** Takes a command's arguments and then its options, the global ones too. It may give an exit code. */
type Handler = (...args: never[]) => Promise<unknown>;

/**
 * Makes a command's action, of a handler that is among the common commands or is imported by itself. Nothing is imported
 * until it is called, so that help waits for no engine.
 */
export type Action = (
  choose: (commands: typeof import("../commands")) => Handler | Promise<Handler>,
) => (this: Command) => Promise<void>;

export function actionsReportingTo(exitWith: (code: number) => void): Action {
  return (choose) =>
    async function () {
      const options = this.optsWithGlobals();
      cacheCompiledModules();
      const commands = await import("../commands");
      try {
        const code = await (await choose(commands))(...([...this.processedArgs, options] as never[]));
        exitWith(typeof code === "number" ? code : EXIT.ok);
      } catch (error) {
        exitWith(commands.reportError(error, options.json));
      }
    };
}

/** Node 22 and later can. */
function cacheCompiledModules(): void {
  const { enableCompileCache } = module as { enableCompileCache?: (folder: string) => unknown };
  enableCompileCache?.(codeCacheFolder());
}
