import { type Definition, type DefinitionSummary, FredicaError } from "@fredica/core/model";
import { type ReactNode, useState } from "react";
import { useClient } from "../provider/fredica-provider";
import { useAction, useRefresh } from "../provider/resources";
import { ActionDialog, Dialog } from "../ui/dialog";
import { Callout } from "../ui/feedback";
import { useTexts } from "./messages";

interface UpgradeDialogProps {
  fork: Pick<DefinitionSummary, "id" | "version">;
  onUpgraded?(upgraded: Definition): void;
  onClose(): void;
}

/** Moves a fork onto its parent's newest version. Whatever that would cost, the user is asked first. */
export function UpgradeDialog({ fork, onUpgraded, onClose }: UpgradeDialogProps): ReactNode {
  const texts = useTexts();
  const { definitions } = useClient();
  const refresh = useRefresh();
  const [cost, setCost] = useState<{ reset_slots?: string[]; draft?: true }>({});
  const [outcome, setOutcome] = useState<string>();
  const upgrade = useAction(async () => {
    try {
      const upgraded = await definitions.upgradeFork(fork.id, { expected_version: fork.version, ...cost });
      setOutcome(
        upgraded.version === fork.version
          ? texts.alreadyNewest
          : upgraded.draft
            ? texts.upgradedToDraft
            : texts.upgraded,
      );
      onUpgraded?.(upgraded);
      void refresh("definitions");
    } catch (error) {
      if (!(error instanceof FredicaError)) throw error;
      if (error.code === "fork_upgrade_conflict") setCost({ ...cost, reset_slots: error.details.slots as string[] });
      else if (error.code === "invalid_definition" && !cost.draft) setCost({ ...cost, draft: true });
      else throw error;
    }
  });
  if (outcome) return <Dialog title={texts.upgrade} description={outcome} onClose={onClose} />;
  const isCostly = !!(cost.reset_slots ?? cost.draft);
  return (
    <ActionDialog
      title={texts.upgrade}
      description={texts.upgradeHelp}
      confirmLabel={isCostly ? texts.upgradeAnyway : texts.upgradeNow}
      danger={isCostly}
      action={upgrade}
      onClose={onClose}
    >
      {cost.reset_slots && <Callout tone="warning">{texts.slotsGone(cost.reset_slots.join(", "))}</Callout>}
      {cost.draft && <Callout tone="warning">{texts.slotsUnfit}</Callout>}
    </ActionDialog>
  );
}
