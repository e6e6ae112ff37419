import type { JsonObject } from "@fredica/core";
import type { HostOptions } from "../host/host-options";
import { withScratchEngine } from "../host/scratch-engine";
import { currentWorkplace, type Workplace } from "../host/workplace";
import { printJson } from "../terminal/streams";
import { workflowFileSchema } from "../workflow-file/file-schema";

export async function schemaAt(workplace: Workplace): Promise<JsonObject> {
  return workflowFileSchema(await withScratchEngine(workplace, (engine) => engine.taskTypes()));
}

export async function schema(options: HostOptions): Promise<void> {
  printJson(await schemaAt(currentWorkplace(options)));
}
