import { type Command, Option } from "commander";
import type { Action } from "./action";
import { wholeNumber } from "./option-values";

export function addSettingCommands(program: Command, action: Action): void {
  program
    .command("init")
    .description("write a first workflow and a fredica.config.ts")
    .argument("[folder]", "where", ".")
    .action(action((commands) => commands.init));
  program
    .command("doctor")
    .description("check the database, programs, encoders and models")
    .action(action(async () => (await import("../commands/doctor")).doctor));

  const secrets = program.command("secrets").description("keep encrypted values for %secrets.NAME%");
  secrets
    .command("list")
    .description("list their names")
    .action(action((commands) => commands.secrets.list));
  secrets
    .command("set")
    .description("store a value, typed at a hidden prompt or piped in")
    .argument("<name>")
    .action(action((commands) => commands.secrets.set));
  secrets
    .command("delete")
    .description("delete one")
    .argument("<name>")
    .action(action((commands) => commands.secrets.remove));
  secrets
    .command("rotate")
    .description("encrypt them all again, with the first encryption key")
    .action(action((commands) => commands.secrets.rotate));

  const loadModels = () => import("../commands/models");
  const models = program.command("models").description("keep the models that LLM tasks use");
  models
    .command("list")
    .description("list the saved ones, and those of the environment and the config file")
    .action(action(async () => (await loadModels()).list));
  models
    .command("save")
    .description("add a model, or change the given fields of one")
    .argument("<id>", "what workflows call it in model_id")
    .option("--model <name>", "the service's name for it")
    .option("--provider <name>", "openai, deepseek, moonshot, openrouter, ollama, llamacpp or vllm")
    .option("--url <url>", "an OpenAI-compatible address, such as http://127.0.0.1:8000/v1")
    .option("--key", "read its API key from a hidden prompt or a pipe")
    .option("--no-key", "remove its key")
    .option("--default", "use it where a workflow names no model")
    .addOption(new Option("--kind <kind>", "default: chat").choices(["chat", "image"]))
    .option("--capabilities <list>", "such as STREAMING,JSON_SCHEMA,VISION")
    .option("--context-window <tokens>", "prompt and answer together", wholeNumber(1))
    .option("--max-output-tokens <tokens>", "the longest answer", wholeNumber(1))
    .action(action(async () => (await loadModels()).save));
  models
    .command("delete")
    .description("delete a saved model and its key")
    .argument("<id>")
    .action(action(async () => (await loadModels()).remove));

  program
    .command("backup")
    .description("copy the SQLite database to a new file, while it is in use or not")
    .argument("<file>")
    .action(action((commands) => commands.backup));
}
