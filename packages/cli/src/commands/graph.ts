import type { Definition } from "@fredica/core";
import type { HostOptions } from "../host/host-options";
import { withEngine } from "../host/open-engine";
import { printJson, printResult } from "../terminal/streams";
import { withCheckingEngine } from "../workflow-file/checking-engine";
import { copyIdOf } from "../workflow-file/copy-id";
import { isFileName, requireSaved } from "../workflow-file/find-workflow";
import { toMermaid } from "../workflow-file/mermaid";
import { AS_COPIES, FileSaver } from "../workflow-file/save-files";
import { readWorkflowTree } from "../workflow-file/slot-files";

export async function graph(workflow: string, options: HostOptions & { direction: string }): Promise<void> {
  const tree = isFileName(workflow) ? await readWorkflowTree(workflow) : undefined;
  const definition: Definition = tree
    ? await withCheckingEngine([tree], options, (engine) => new FileSaver(engine, AS_COPIES).save(tree))
    : await withEngine(options, (engine) => requireSaved(engine, workflow));
  const asWritten = new Map(
    [...(tree?.slots ?? [])].map(([id, child]) => [child ? copyIdOf(child.file.path) : id, id]),
  );
  const mermaid = toMermaid(definition, options.direction, (id) => asWritten.get(id) ?? id);
  if (options.json) printJson({ mermaid });
  else printResult(mermaid);
}
