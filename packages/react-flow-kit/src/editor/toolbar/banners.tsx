import {
  type Definition,
  type EditableDefinition,
  formatPath,
  graphOf,
  isBehindParent,
  resultFault,
  type WorkflowNode,
} from "@fredica/core/model";
import { ArrowUpCircle, Lock, Wrench } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { useTexts as useListTexts } from "../../definition-list/messages";
import { UpgradeDialog } from "../../definition-list/upgrade-dialog";
import { useCustomize } from "../../definition-list/use-customize";
import { useClient } from "../../provider/fredica-provider";
import { useAction, useRefresh, useResource } from "../../provider/resources";
import { RecoveryBanner } from "../../saving/recovery-banner";
import { Button } from "../../ui/button";
import { Callout, ErrorNotice, ErrorText } from "../../ui/feedback";
import { newRequestId } from "../../ui/request-id";
import { useEditor } from "../editor-context";
import { useTexts } from "../messages";
import { SlotContract } from "../panel/slot-contract";
import { WORKFLOW_MERGE } from "../saving/merge-rules";
import { NewerBanner } from "../saving/newer-banner";
import { moveOnTo, switchTo } from "../saving/switch-version";
import { TroubleBanner } from "../saving/trouble-banner";
import { slotsOf, unlocked } from "../state/edits";
import { useNodeTitle } from "../use-node-title";

function SystemBanner({ original }: { original: Definition }): ReactNode {
  const texts = useTexts();
  const editor = useEditor();
  const makeOwn = useCustomize();
  const refresh = useRefresh();
  const [request_id] = useState(newRequestId);
  const customize = useAction(async () => {
    const own = await makeOwn(original, request_id);
    void refresh("definitions");
    switchTo(editor, own);
  });
  // A fork is of no use to the slot that this was opened from.
  const action = !editor.props.readOnly && !editor.slot && (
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
  const titleOf = useNodeTitle();
  const slots = slotsOf(definition).slice(0, MOST_SLOT_BUTTONS);
  const goTo = (id: string): void => {
    store.select({ nodes: [id] });
    view.reveal(id);
  };
  const actions = slots.map((node) => (
    <Button key={node.id} size="small" onClick={() => goTo(node.id)}>
      {texts.goTo(titleOf(node.id))}
    </Button>
  ));
  return (
    <Callout icon={Wrench} actions={actions}>
      {texts.forkNote}
    </Callout>
  );
}

function UpgradeBanner({ fork }: { fork: Definition }): ReactNode {
  const texts = useTexts();
  const { upgrade } = useListTexts();
  const editor = useEditor();
  const { saving, store, show } = editor;
  const { definitions } = useClient();
  const { data: parent } = useResource(["definitions", "parent", fork.parent_def_id], () =>
    definitions.get(fork.parent_def_id as string),
  );
  const isBehind = useMemo(() => parent !== undefined && isBehindParent(fork, parent), [fork, parent]);
  const ask = async (): Promise<void> => {
    // The upgrade starts from the stored version, which must hold the user's latest choices.
    const saved = await saving?.saver.save(store.definition);
    if (!saved) return;
    show(
      <UpgradeDialog
        fork={saved}
        onUpgraded={(upgraded) => moveOnTo(editor, upgraded)}
        onClose={() => show(undefined)}
      />,
    );
  };
  const action = (
    <Button size="small" variant="primary" onClick={ask}>
      {upgrade}
    </Button>
  );
  return (
    isBehind && (
      <Callout tone="warning" icon={ArrowUpCircle} actions={action}>
        {texts.parentChanged}
      </Callout>
    )
  );
}

/** Says when the slot that this was opened from would get nothing from it, or not what it wants. */
function OutputBanner(): ReactNode {
  const texts = useTexts();
  const { definition, store, arrange, slot, catalogue } = useEditor();
  const titleOf = useNodeTitle();
  const { sorted } = graphOf(definition);
  const last = sorted.at(-1)?.node;
  if (!last) return null;
  if (definition.output !== undefined) {
    const nodes = sorted.map(({ node }) => node as WorkflowNode);
    if (slot?.wants === undefined || !resultFault(slot.wants, { ...definition, nodes }, catalogue)) return null;
    const showOutput = (): void => {
      store.select({});
      arrange({ settings: true });
    };
    const show = (
      <Button size="small" onClick={showOutput}>
        {texts.showOutput}
      </Button>
    );
    return (
      <Callout tone="warning" title={texts.wrongOutput} actions={show}>
        <SlotContract wants={slot.wants} />
      </Callout>
    );
  }
  const giveResult = (): void => {
    store.edit((before) => ({ ...before, output: `%${formatPath(["context", last.id])} ?? null%` }), { select: {} });
    arrange({ settings: true });
  };
  const action = (
    <Button size="small" onClick={giveResult}>
      {texts.giveResultOf(titleOf(last.id))}
    </Button>
  );
  return (
    <Callout tone="warning" actions={action}>
      {texts.noOutput}
    </Callout>
  );
}

function ScheduleBanner(): ReactNode {
  const warning = useEditor().problems.all.find(({ code }) => code === "schedule_unstartable");
  return (
    warning && (
      <Callout tone="warning">
        <ErrorText error={warning} />
      </Callout>
    )
  );
}

export function Banners(): ReactNode {
  const { saving, recovery, access, store, definition, view, slot } = useEditor();
  const restore = (content: EditableDefinition): void => {
    // With no stored workflow it becomes the user's own, even if it was a fork's.
    store.edit(() => (saving?.stored ? content : unlocked(content)));
    view.reset();
    view.focus();
  };
  return (
    <div className="fr-editor-banners">
      <TroubleBanner />
      {saving?.stored && <NewerBanner stored={saving.stored} />}
      <ScheduleBanner />
      <RecoveryBanner
        recovery={recovery}
        stored={saving?.stored}
        content={definition}
        rules={WORKFLOW_MERGE}
        onRestore={restore}
      />
      {saving?.stored?.source_type === "system" && <SystemBanner original={saving.stored} />}
      {access === "fork" && saving?.stored && <UpgradeBanner fork={saving.stored} />}
      {access === "fork" && <ForkBanner />}
      {access === "edit" && slot?.takesOutput && <OutputBanner />}
    </div>
  );
}
