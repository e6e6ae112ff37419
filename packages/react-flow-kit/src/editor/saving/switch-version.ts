import type { Definition } from "@fredica/core/model";
import type { Editor } from "../editor-context";
import { slotsOf } from "../state/edits";
import { openDefinition } from "../state/open";

/** Goes on from the version of a fork that an upgrade has stored. */
export function moveOnTo({ saving, store, props }: Editor, stored: Definition): void {
  const opened = openDefinition(stored, saving?.baseline);
  saving?.saver.adopt(stored, opened);
  // An undo would bring back steps that can no longer be saved.
  store.load(opened, { afresh: true });
  props.onSaved?.(stored);
}

/** Leaves the workflow for another that has just been stored. */
export function switchTo({ saving, store, testRun, view, props }: Editor, stored: Definition): void {
  const opened = openDefinition(stored);
  saving?.saver.adopt(stored, opened);
  store.load(opened, { afresh: true });
  testRun.follow(undefined);
  view.reset(stored.source_type === "system_fork" ? slotsOf(opened).at(-1)?.id : undefined);
  testRun.typed.current = {};
  props.onOpenDefinition?.(stored.id);
}
