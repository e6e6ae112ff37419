import type { Definition, EngineApi } from "@fredica/core";
import { printableLine } from "../terminal/printable";
import { tellWarning } from "../terminal/report-error";
import { tell } from "../terminal/streams";
import { readDataFile } from "./data-file";
import { isExport } from "./export-file";
import { isFileName, requireSaved } from "./find-workflow";
import { AS_COPIES, FileSaver } from "./save-files";
import { ownIdOf, treeOf } from "./slot-files";

export interface ImportOptions {
  id?: string;
  replace?: boolean;
}

/** Saves a workflow file, with its slots' files, or an export. */
export async function importWorkflow(engine: EngineApi, name: string, options: ImportOptions): Promise<Definition> {
  const { id, replace = false } = options;
  const file = await readDataFile(name);
  if (isExport(file)) {
    const saved = await engine.definitions.import({
      file: file.content,
      id,
      on_conflict: replace ? "replace" : "refuse",
    });
    for (const { message } of saved.warnings ?? []) tellWarning(message);
    return saved;
  }
  const tree = await treeOf(file);
  // A first pass on copies, so that a mistake in one file leaves no other half imported.
  if (tree.slots.size > 0) await new FileSaver(engine, AS_COPIES).check(tree);
  const saver = new FileSaver(engine, { replace, idOf: (each) => (each === file && id) || ownIdOf(each) });
  const saved = await saver.save(tree);
  saver.tellWarnings();
  return saved;
}

/** For what must outlive this command, such as a schedule: a file is imported, and an id must exist. */
export async function savedIdOf(engine: EngineApi, workflow: string): Promise<string> {
  if (!isFileName(workflow)) return (await requireSaved(engine, workflow)).id;
  const { id, version } = await importWorkflow(engine, workflow, {});
  tell(
    printableLine(
      `${workflow} is saved as ${id}, version ${version}. After an edit, use \`fredica workflows import\`.`,
    ),
  );
  return id;
}
