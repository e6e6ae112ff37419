import { Lock, Wrench } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useAction, useRefresh } from "../../provider/resources";
import { Button } from "../../ui/button";
import { Callout, ErrorNotice } from "../../ui/feedback";
import { newRequestId } from "../../ui/request-id";
import { useEditor } from "../editor-context";
import { useTexts } from "../messages";
import { TroubleBanner } from "../saving/trouble-banner";
import { switchTo } from "../saving/use-saving";

function SystemBanner({ id }: { id: string }): ReactNode {
  const texts = useTexts();
  const editor = useEditor();
  const refresh = useRefresh();
  const [request_id] = useState(newRequestId);
  const customize = useAction(async () => {
    const fork = await editor.client?.definitions.fork(id, { request_id });
    void refresh("definitions");
    if (fork) switchTo(editor, fork);
  });
  // A fork is of no use to the slot that this was opened from.
  const action = !editor.props.readOnly && !editor.parentName && (
    <Button size="small" variant="primary" icon={Wrench} busy={customize.busy} onClick={() => customize.run()}>
      {texts.customize}
    </Button>
  );
  return (
    <>
      <Callout tone="neutral" icon={Lock} actions={action}>
        {texts.systemNote}
      </Callout>
      <ErrorNotice error={customize.error} />
    </>
  );
}

export function Banners(): ReactNode {
  const texts = useTexts();
  const { saving, access } = useEditor();
  return (
    <div className="fr-editor-banners">
      <TroubleBanner />
      {saving?.stored?.source_type === "system" && <SystemBanner id={saving.stored.id} />}
      {access === "fork" && <Callout icon={Wrench}>{texts.forkNote}</Callout>}
    </div>
  );
}
