import { type DefinitionInput, graphOf } from "@fredica/core/model";
import { Lock, Wrench } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useClient } from "../../provider/fredica-provider";
import { useAction, useRefresh } from "../../provider/resources";
import { Button } from "../../ui/button";
import { Callout, ErrorNotice } from "../../ui/feedback";
import { newRequestId } from "../../ui/request-id";
import { useEditor } from "../editor-context";
import { useTexts } from "../messages";
import { useTexts as useSavingTexts } from "../saving/messages";
import { TroubleBanner } from "../saving/trouble-banner";
import { switchTo } from "../saving/use-saving";
import { unlocked } from "../state/edits";

function SystemBanner({ id }: { id: string }): ReactNode {
  const texts = useTexts();
  const editor = useEditor();
  const { copyOf } = useSavingTexts();
  const { definitions } = useClient();
  const refresh = useRefresh();
  const [request_id] = useState(newRequestId);
  const customize = useAction(async () => {
    const { definition } = editor;
    // With no slot, a fork would have nothing to change.
    const own = definition.nodes.some(({ type }) => type === "SUB_WORKFLOW")
      ? await definitions.fork(id, { request_id })
      : await definitions.create({
          ...(unlocked(definition) as DefinitionInput),
          name: copyOf(definition.name),
          request_id,
        });
    void refresh("definitions");
    switchTo(editor, own);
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

const MOST_SLOT_BUTTONS = 4;

/** The slots are all that a fork is for, and may lie far from where the canvas opens. */
function ForkBanner(): ReactNode {
  const texts = useTexts();
  const { definition, store, view } = useEditor();
  const slots = graphOf(definition)
    .vertices.filter(({ node }) => node.type === "SUB_WORKFLOW")
    .slice(0, MOST_SLOT_BUTTONS);
  const goTo = (id: string): void => {
    store.select({ nodes: [id] });
    view.reveal(id);
  };
  const actions = slots.map(({ node }) => (
    <Button key={node.id} size="small" onClick={() => goTo(node.id)}>
      {texts.goTo(node.label || node.id)}
    </Button>
  ));
  return (
    <Callout icon={Wrench} actions={actions}>
      {texts.forkNote}
    </Callout>
  );
}

export function Banners(): ReactNode {
  const { saving, access } = useEditor();
  return (
    <div className="fr-editor-banners">
      <TroubleBanner />
      {saving?.stored?.source_type === "system" && <SystemBanner id={saving.stored.id} />}
      {access === "fork" && <ForkBanner />}
    </div>
  );
}
