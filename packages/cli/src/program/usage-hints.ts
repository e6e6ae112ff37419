import type { Command } from "commander";

/** For what people guess, and a list of options would not put right. */
const ADVICE: Record<string, string> = {
  "fredica run": "Give each input as --input name=value.",
  "fredica serve": "The token is new at each start, unless FREDICA_TOKEN is set.",
  "fredica secrets set": "The value is never an argument: type it at the prompt, or pipe it in.",
  "fredica models save": "--key takes no value: type the key at the prompt, or pipe it in.",
  "fredica workflows export": "It prints the file, so add > name.json.",
};

/** Has each command follow a mistake in its arguments with the right spellings. */
export function addUsageHints(command: Command, args: readonly string[], path = command.name()): void {
  const hint = command.commands.length > 0 ? groupHint(command, args, path) : usageOf(command, path);
  command.showHelpAfterError(hint.filter(Boolean).join("\n"));
  for (const child of command.commands) addUsageHints(child, args, `${path} ${child.name()}`);
}

function groupHint({ commands }: Command, [word]: readonly string[], path: string): string[] {
  const deeper = commands.filter((group) => group.commands.some((each) => each.name() === word));
  if (deeper.length > 0) return deeper.map((group) => `Try: ${path} ${group.name()} ${word}`);
  return [`Commands: ${commands.map((each) => each.name()).join(", ")}`];
}

function usageOf(command: Command, path: string): string[] {
  const options = command.options.flatMap(({ long, hidden }) => (hidden ? [] : (long ?? [])));
  return [
    `Usage: ${path} ${command.usage()}`,
    `Options: ${[...options, "--json", "--help"].join(", ")}`,
    ADVICE[path] ?? "",
  ];
}
