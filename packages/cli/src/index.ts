import { Command, CommanderError } from "commander";
import manifest from "../package.json" with { type: "json" };
import { EXIT } from "./exit-codes";
import { actionsReportingTo } from "./program/action";
import { addNetworkCommands } from "./program/network-commands";
import { refuseEmptyOptions } from "./program/option-values";
import { addRunCommands } from "./program/run-commands";
import { addServerCommands } from "./program/server-commands";
import { addSettingCommands } from "./program/setting-commands";
import { addUsageHints } from "./program/usage-hints";
import { addWorkflowCommands } from "./program/workflow-commands";
import { outliveReaders } from "./terminal/closed-output";
import { withoutPasswords } from "./terminal/passwords";
import { printable } from "./terminal/printable";

const MORE_HELP = `
Start here:
  fredica init && fredica run hello.yaml
  fredica run sys_video_pipeline --input source=talk.mkv

Exit codes:
  0 done   1 the run failed   2 refused   3 database or internal error
  4 waiting for an approval   130 Ctrl-C`;

/** Runs the command with these arguments, and gives its exit code. */
export async function main(args: readonly string[]): Promise<number> {
  outliveReaders();
  let exitCode: number = EXIT.ok;
  const program = new Command("fredica")
    .description("Runs durable workflows.")
    .option("--json", "print the result, or the error, as JSON")
    .option("--config <file>", "instead of ./fredica.config.ts (FREDICA_CONFIG)")
    .option("--database <url>", "postgres://… or a SQLite file (FREDICA_DATABASE_URL)")
    .option("--queue <url>", "redis://… or postgres://… (FREDICA_QUEUE_URL)")
    .version(manifest.version)
    .configureHelp({ showGlobalOptions: true, subcommandTerm: termOf })
    .configureOutput({ outputError: (text, write) => write(printable(withoutValues(text))) })
    .addHelpText("after", MORE_HELP)
    .hook("preAction", refuseEmptyOptions)
    .exitOverride();
  const action = actionsReportingTo((code) => {
    exitCode = code;
  });
  addRunCommands(program.commandsGroup("Runs:"), action);
  addWorkflowCommands(program.commandsGroup("Workflows:"), action);
  addNetworkCommands(program, action);
  addServerCommands(program.commandsGroup("Unattended:"), action);
  addSettingCommands(program.commandsGroup("Setup:"), action);
  program.helpCommand(true);
  addUsageHints(program, args);

  try {
    await program.parseAsync(args.length === 0 ? ["--help"] : args, { from: "user" });
    return exitCode;
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    if (error.exitCode === 0) return EXIT.ok;
    if (args.includes("--json")) {
      const message = withoutValues(error.message.replace(/^error: /, ""));
      (await import("./commands")).printJson({ error: { code: "invalid_arguments", message, details: {} } });
    }
    return EXIT.refused;
  }
}

/** The value of an option that does not exist may be a key. */
function withoutValues(message: string): string {
  return withoutPasswords(message.replace(/(unknown option '[^=]*)=.*'/s, "$1'"));
}

function termOf(command: Command): string {
  const names = command.registeredArguments.map((each) => (each.required ? `<${each.name()}>` : `[${each.name()}]`));
  return [command.name(), ...names].join(" ");
}
