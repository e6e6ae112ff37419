import { type Command, Option } from "commander";
import type { Action } from "./action";
import { date, duration, wholeNumber, withAccessOptions, withInputOptions } from "./option-values";

function withWorkerOptions(command: Command): Command {
  return withAccessOptions(command, 0)
    .option("--only <task types>", "take only these, as in TRANSCODE_MP4,BURN_SUBTITLE")
    .option("--grace <time>", "how long running tasks get to finish at a stop (default: 10s)", duration);
}

function withScheduleOptions(command: Command): Command {
  return withInputOptions(command)
    .option("--timezone <zone>", "such as Asia/Shanghai (default: this machine's)")
    .option("--name <name>", "a name to show")
    .option("--date-offset <days>", "added to the business date: -1 is yesterday", wholeNumber(-36_500, 36_500))
    .addOption(new Option("--overlap <rule>", "while the last run goes on (default: skip)").choices(["skip", "allow"]))
    .option("--catch-up <count>", "how many missed times to run after downtime", wholeNumber(0));
}

export function addServerCommands(program: Command, action: Action): void {
  withWorkerOptions(
    program
      .command("serve")
      .description("serve the studio and the HTTP API (/api), and work as a worker")
      .option("-p, --port <port>", "0 picks a free one (default: 4780, or a free one)", wholeNumber(0, 65_535))
      .option("--host <address>", "the address to listen on", "127.0.0.1")
      .option("--public-url <url>", "where browsers reach it, if through a proxy or from other machines")
      .option("--open", "open the studio in a browser"),
  )
    .addHelpText("after", "\nEnvironment:\n  FREDICA_TOKEN  a fixed token, in place of a new one at each start")
    .action(action(async () => (await import("../commands/serve")).serve));
  withWorkerOptions(program.command("worker"))
    .description("run schedules and waiting tasks until stopped")
    .action(action(async () => (await import("../commands/worker")).worker));

  const schedules = program.command("schedules").description("run workflows at set times, on a worker");
  const one = (name: string, description: string): Command =>
    schedules.command(name).description(description).argument("<schedule>", "its id");
  schedules
    .command("list")
    .description("list the schedules")
    .action(action((commands) => commands.schedules.list));
  withScheduleOptions(
    schedules
      .command("create")
      .description("schedule a workflow")
      .argument("<workflow>", "an id, or a file to import")
      .requiredOption("--cron <expression>", 'in quotes, such as "0 7 * * 1-5"')
      .option("--id <id>", "the schedule's id")
      .option("--paused", "do not start it yet"),
  ).action(action((commands) => commands.schedules.create));
  withScheduleOptions(one("update", "change a schedule; inputs that are not given stay"))
    .option("--cron <expression>", "new times")
    .action(action((commands) => commands.schedules.update));
  one("show", "show a schedule, and what became of its latest times")
    .option("-n, --limit <count>", "how many times", wholeNumber(1), 20)
    .action(action((commands) => commands.schedules.show));
  one("pause", "start no more runs").action(action((commands) => commands.schedules.pause));
  one("resume", "start runs again").action(action((commands) => commands.schedules.resume));
  one("delete", "delete a schedule; its runs stay").action(action((commands) => commands.schedules.remove));
  one("backfill", "start one run for each business date in a range")
    .requiredOption("--from <date>", "the first, as 2027-01-01", date)
    .requiredOption("--to <date>", "the last", date)
    .addOption(
      new Option("--overlap <rule>", "allow starts all at once (default: the schedule's)").choices(["skip", "allow"]),
    )
    .action(action((commands) => commands.schedules.backfill));
  one("stop-backfill", "pass over the dates that are queued").action(
    action((commands) => commands.schedules.stopBackfill),
  );
  schedules
    .command("preview")
    .description("print the next times of a cron expression")
    .argument("<expression>", "in quotes")
    .option("--timezone <zone>", "such as Asia/Shanghai (default: this machine's)")
    .option("-n, --limit <count>", "how many", wholeNumber(1), 5)
    .action(action((commands) => commands.schedules.preview));
}
