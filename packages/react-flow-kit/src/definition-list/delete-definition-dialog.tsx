import type { DefinitionSummary } from "@fredica/core/model";
import type { ReactNode } from "react";
import { useClient } from "../provider/fredica-provider";
import { useAction, useRefresh, useResource } from "../provider/resources";
import { ConfirmDialog } from "../ui/dialog";
import { Callout } from "../ui/feedback";
import { useCommonTexts } from "../ui/messages";
import { useTexts } from "./messages";

export function DeleteDefinitionDialog(props: { definition: DefinitionSummary; onClose(): void }): ReactNode {
  const { id, name } = props.definition;
  const { definitions } = useClient();
  const texts = useTexts();
  const common = useCommonTexts();
  const refresh = useRefresh();
  const users = useResource(["users", id], () => definitions.list({ uses: id }), { gcTime: 0 });
  const remove = useAction(async () => {
    await definitions.delete(id);
    await refresh("definitions");
  });
  const names = users.data?.items.map((user) => user.name) ?? [];
  return (
    <ConfirmDialog
      title={common.deleteTitle(name)}
      description={texts.deleteHelp}
      confirmLabel={common.delete}
      danger
      busy={users.isLoading || remove.busy}
      error={remove.error ?? users.error}
      onConfirm={() => remove.run()}
      onClose={props.onClose}
    >
      {names.length > 0 && (
        <Callout tone="warning" title={texts.usedBy}>
          {[...names, ...(users.data?.next_cursor ? ["…"] : [])].join("\n")}
        </Callout>
      )}
    </ConfirmDialog>
  );
}
