import { type Command, Option } from "commander";
import type { Action } from "./action";
import { repeated, wholeNumber } from "./option-values";

export function addWorkflowCommands(program: Command, action: Action): void {
  program
    .command("validate")
    .description("check workflow files, and run nothing")
    .argument("<files...>", "JSON or YAML files")
    .option("--strict", "count warnings as errors")
    .action(action((commands) => commands.validate));
  program
    .command("graph")
    .description("print a workflow as a Mermaid flowchart")
    .argument("<workflow>", "a file, or the id of a saved or built-in workflow")
    .addOption(new Option("--direction <direction>", "top down or left to right").choices(["TD", "LR"]).default("TD"))
    .action(action((commands) => commands.graph));

  const workflows = program.command("workflows").description("list, fork, import, export and delete saved workflows");
  workflows
    .command("list")
    .description("list the built-in and saved workflows")
    .option("--all", "also the copies that `fredica run` keeps of files")
    .action(action((commands) => commands.workflows.list));
  workflows
    .command("fork")
    .description("copy a built-in workflow, so that its slots can be changed")
    .argument("<workflow>", "its id")
    .option("--id <id>", "the copy's id")
    .option("--name <name>", "the copy's name")
    .option("--slot <node=workflow>", "fill a slot with a file or a saved workflow (repeatable)", repeated)
    .action(action((commands) => commands.workflows.fork));
  workflows
    .command("import")
    .description("save a workflow file or an export, with its sub-workflows")
    .argument("<file>")
    .option("--id <id>", "save it under this id (default: its own, or the file's name)")
    .option("--replace", "add a version even to a workflow that was last saved some other way")
    .action(action((commands) => commands.workflows.importFile));
  workflows
    .command("export")
    .description("print a workflow and its sub-workflows as one JSON file")
    .argument("<workflow>", "its id")
    .option("--at <version>", "an earlier version", wholeNumber(1))
    .action(action((commands) => commands.workflows.exportFile));
  workflows
    .command("delete")
    .description("delete a saved workflow; its runs stay")
    .argument("<workflow>", "its id")
    .action(action((commands) => commands.workflows.remove));

  program
    .command("schema")
    .description("print the JSON Schema of workflow files, with your task types")
    .action(action((commands) => commands.schema));
}
