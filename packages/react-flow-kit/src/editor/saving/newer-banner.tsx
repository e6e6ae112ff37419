import type { Definition } from "@fredica/core/model";
import type { ReactNode } from "react";
import { useClient } from "../../provider/fredica-provider";
import { useResource } from "../../provider/resources";
import { useTexts } from "../../saving/messages";
import { Button } from "../../ui/button";
import { Callout } from "../../ui/feedback";
import { useEditor } from "../editor-context";
import { openDefinition } from "../state/open";
import { ConflictDialog } from "./conflict-dialog";
import type { Saving } from "./use-saving";

/** Offers a version that was saved elsewhere. It looks when it is first shown, and whenever the tab is come back to. */
export function NewerBanner({ stored }: { stored: Definition }): ReactNode {
  const texts = useTexts();
  const { definitions } = useClient();
  const { store, show, ...editor } = useEditor();
  const { saver, baseline, isDirty, busy, trouble } = editor.saving as Saving;
  const { data: newest } = useResource(["definitions", "newest", stored.id], () => definitions.get(stored.id), {
    gcTime: 0,
  });
  if (!newest || newest.version <= stored.version || busy || trouble) return null;

  const load = (): void => {
    const opened = openDefinition(newest, baseline);
    saver.adopt(newest, opened);
    store.load(opened, { afresh: true });
  };
  const action = (
    <Button size="small" variant="primary" onClick={isDirty ? () => show(<ConflictDialog theirs={newest} />) : load}>
      {isDirty ? texts.resolve : texts.load(newest.version)}
    </Button>
  );
  return (
    <Callout tone="warning" actions={action}>
      {texts.savedElsewhere(newest.version)}
    </Callout>
  );
}
