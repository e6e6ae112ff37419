import { downloadJson } from "../../ui/download-file";
import type { Editor } from "../editor-context";

/** Downloads what is on the canvas. Once that is saved, the file also holds its sub-workflows. */
export async function exportWorkflow({ client, saving, definition, notify }: Editor, aloneNote: string): Promise<void> {
  const stored = saving?.isDirty ? undefined : saving?.stored;
  // A server that is down is one good reason to export.
  const whole =
    stored && (await client?.definitions.export(stored.id, { version: stored.version }).catch(() => undefined));
  if (!whole && definition.nodes.some(({ type }) => type === "SUB_WORKFLOW")) notify(aloneNote);
  downloadJson(definition.name || "workflow", whole ?? definition);
}
