import { type Command, Option } from "commander";
import type { Action } from "./action";
import { date, duration, repeated, wholeNumber, withAccessOptions, withInputOptions } from "./option-values";

const RUN = 'a run\'s id, or "last"';
const STATUSES = ["pending", "running", "waiting", "completed", "failed", "cancelled"];

const RUN_HELP = `
Examples:
  fredica run sys_video_pipeline --input source=talk.mkv
  fredica run report.yaml --dry-run --mock 'send={"id": 1}'
  fredica run report.yaml --from render

Environment:
  FREDICA_DATA_DIR         where the database and the outputs are kept
  FREDICA_MODEL            a chat model, with FREDICA_MODEL_URL and _KEY
  FREDICA_TRANSCRIBER      a size of Whisper (default whisper-small)
  FREDICA_TRANSCRIBER_URL  or a speech service, with FREDICA_TRANSCRIBER_KEY
  FREDICA_SECRET_<NAME>    the value of %secrets.<NAME>%`;

function withFollowOptions(command: Command): Command {
  return withAccessOptions(
    command
      .option("--wait", "at an approval, wait for an answer from elsewhere")
      .addOption(new Option("--detach", "leave the work to a worker, and print the run's id").conflicts("wait")),
    1,
  );
}

export function addRunCommands(program: Command, action: Action): void {
  withFollowOptions(
    withInputOptions(program.command("run"))
      .description("run a workflow and print its results")
      .argument("<workflow>", "a JSON or YAML file, or the id of a saved or built-in workflow")
      .option("--to <node>", "run only this node and those before it")
      .option("--from <node>", "run only this node and those after it, on an earlier run's results")
      .option("--from-run <id>", "that earlier run (default: the workflow's newest that has ended)")
      .option("--date <date>", "the business date, as 2027-01-31 (default: today in UTC)", date)
      .addOption(new Option("--dry-run", "show each payload, and call no task that has effects").conflicts("execute"))
      .option("--mock <node=json>", "a node's result in a dry run (repeatable)", repeated)
      .option("--mock-file <file>", "such results as a JSON or YAML object")
      .option("--execute", "really run a guarded workflow"),
  )
    .addHelpText("after", RUN_HELP)
    .action(action((commands) => commands.run));

  const runs = program.command("runs").description("list, show, resume, cancel, approve and prune runs");
  runs
    .command("list")
    .description("list runs, newest first")
    .option("--workflow <workflow>", "only those of this file or id")
    .addOption(new Option("--status <status>", "only those with this status").choices(STATUSES))
    .option("--search <text>", "only those with these words in their id or inputs")
    .option("--since <date>", "only those started on or after this day, as 2027-01-01", date)
    .option("--until <date>", "only those started on or before this day", date)
    .option("--needs-answer", "only those with an open approval")
    .option("-n, --limit <count>", "how many", wholeNumber(1), 20)
    .action(action((commands) => commands.listRuns));
  runs
    .command("show")
    .description("show a run's nodes, or one node's payload, result and log")
    .argument("<run>", RUN)
    .argument("[node]", "a node's path, such as send or slot[3].inner")
    .action(action((commands) => commands.show));
  runs
    .command("follow")
    .description("watch a run that another process works on, until it ends")
    .argument("<run>", RUN)
    .action(action((commands) => commands.follow));
  withFollowOptions(
    runs
      .command("resume")
      .description("do what a run has left undone")
      .argument("<run>", RUN)
      .option("--latest [file]", "go on in the workflow's newest version, or in its file as it is now")
      .option("--execute", "with --latest: run a workflow that has become guarded")
      .option("--to <node>", "go no further than this node")
      .option("--happened <node[:key]>", "an uncertain effect took place, so do not repeat it (repeatable)", repeated)
      .option("--receipt <json>", "what that effect would have returned")
      .option("--not-happened <node[:key]>", "it did not take place, so do it now (repeatable)", repeated)
      .addOption(new Option("--until-waiting", "for workers: leave the run at a timer too").hideHelp()),
  ).action(action((commands) => commands.resume));
  withFollowOptions(
    runs
      .command("approve")
      .description("answer an approval, and carry the run on")
      .argument("<run>", RUN)
      .argument("[node]", "which approval, if several are open")
      .option("--reject", "answer no")
      .option("-i, --input <name=value>", "a field of the answer, typed by its signal_schema (repeatable)", repeated)
      .addOption(new Option("--value <json>", "the whole answer").conflicts(["reject", "input"])),
  ).action(action((commands) => commands.approve));
  runs
    .command("cancel")
    .description("cancel a run, whichever process works on it")
    .argument("<run>", RUN)
    .action(action((commands) => commands.cancel));
  runs
    .command("prune")
    .description("delete runs that have ended; their files stay")
    .option("--older-than <time>", "only those that ended this long ago, such as 30d or 12h", duration)
    .option("--keep-last <count>", "spare this many of each workflow's newest", wholeNumber(0))
    .option("--workflow <workflow>", "only those of this file or id")
    .action(action((commands) => commands.prune));
}
