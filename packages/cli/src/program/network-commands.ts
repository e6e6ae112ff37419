import { type Command, Option } from "commander";
import type { Action } from "./action";
import { duration, wholeNumber, withAccessOptions, withInputOptions } from "./option-values";

const NETWORK = "a JSON or YAML file, or the id of a saved network";
const RUN = 'a network run\'s id, or "last"';
const WAIT = "at an approval, wait for an answer from elsewhere";

export function addNetworkCommands(program: Command, action: Action): void {
  const saved = () => import("../network/saved-networks");
  const records = () => import("../network/run-records");
  const running = () => import("../network/running");
  const networks = program.command("networks").description("run workflows that pass messages to each other, in loops");

  const run = withInputOptions(networks.command("run"))
    .description("run a network and print its replies; a file is imported first")
    .argument("<network>", NETWORK)
    .option("--entry <id>", "where to start, if several entries are enabled")
    .addOption(new Option("--dry-run", "call no task that has effects").conflicts("execute"))
    .option("--execute", "really run guarded workflows")
    .option("--max-steps <count>", "steps in all (default: 200)", wholeNumber(1))
    .option("--max-element-steps <count>", "steps of one entry, point or link (default: 20)", wholeNumber(1))
    .option("--timeout <time>", "such as 90s or 2h (default: 15m)", duration)
    .option("--wait", WAIT)
    .addOption(new Option("--detach", "leave the work to a worker, and print the run's id").conflicts("wait"));
  withAccessOptions(run, 1).action(action(async () => (await running()).run));
  const resume = networks
    .command("resume")
    .description("go on with a run that failed, was stopped, waited or lost its process")
    .argument("<run>", RUN)
    .option("--wait", WAIT);
  withAccessOptions(resume, 1).action(action(async () => (await running()).resume));
  networks
    .command("stop")
    .description("stop a run, whichever process works on it")
    .argument("<run>", RUN)
    .action(action(async () => (await records()).stop));
  networks
    .command("runs")
    .description("list network runs, newest first")
    .argument("[network]", "only those of this id")
    .option("-n, --limit <count>", "how many", wholeNumber(1), 20)
    .action(action(async () => (await records()).list));
  networks
    .command("show")
    .description("show a run's steps and replies")
    .argument("<run>", RUN)
    .action(action(async () => (await records()).show));
  networks
    .command("prune")
    .description("delete network runs that have ended; their steps' runs stay")
    .requiredOption("--older-than <time>", "only those that ended this long ago, such as 30d or 12h", duration)
    .action(action(async () => (await records()).prune));

  networks
    .command("list")
    .description("list the saved networks")
    .action(action(async () => (await saved()).list));
  networks
    .command("validate")
    .description("check a network against its workflows, and run nothing")
    .argument("<network>", NETWORK)
    .action(action(async () => (await saved()).validate));
  networks
    .command("import")
    .description("save a network file, with the workflows that it holds or names")
    .argument("<file>")
    .option("--replace", "add a version even to what was last saved some other way")
    .action(action(async () => (await saved()).importFile));
  networks
    .command("export")
    .description("print a network and its workflows as one JSON file")
    .argument("<network>", "its id")
    .action(action(async () => (await saved()).exportFile));
  networks
    .command("delete")
    .description("delete a network; its workflows and runs stay")
    .argument("<network>", "its id")
    .action(action(async () => (await saved()).remove));
}
