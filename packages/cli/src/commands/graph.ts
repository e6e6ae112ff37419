import type { DefinitionContent } from "@fredica/core";
import { readEditable } from "@fredica/core/internal";
import type { HostOptions } from "../host/host-options";
import { withEngine } from "../host/open-engine";
import { printJson, printResult } from "../terminal/streams";
import { withCheckingEngine } from "../workflow-file/checking-engine";
import { isFileName, requireSaved } from "../workflow-file/find-workflow";
import { toMermaid } from "../workflow-file/mermaid";
import { AS_COPIES, FileSaver } from "../workflow-file/save-files";
import { readWorkflowTree } from "../workflow-file/slot-files";

export async function graph(workflow: string, options: HostOptions & { direction: string }): Promise<void> {
  const content = isFileName(workflow)
    ? await readChecked(workflow, options)
    : await withEngine(options, (engine) => requireSaved(engine, workflow));
  const mermaid = toMermaid(content, options.direction);
  if (options.json) printJson({ mermaid });
  else printResult(mermaid);
}

async function readChecked(file: string, options: HostOptions): Promise<DefinitionContent> {
  const tree = await readWorkflowTree(file);
  await withCheckingEngine([tree], options, (engine) => new FileSaver(engine, AS_COPIES).check(tree));
  return readEditable(tree.file.content) as DefinitionContent;
}
