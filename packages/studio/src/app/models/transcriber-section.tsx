import { Badge, Button, Callout, ErrorNotice, ListRow, useResource } from "@fredica/react-flow-kit/ui";
import { AudioLines, KeyRound } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { TranscriberState } from "../../transcriber-setting";
import { load } from "../studio-api";
import { useTexts } from "./messages";
import { TranscriberDialog } from "./transcriber-dialog";
import { useTranscriberTexts } from "./transcriber-messages";

export function TranscriberSection(): ReactNode {
  const texts = useTranscriberTexts();
  const modelTexts = useTexts();
  const {
    data: state,
    error,
    refetch,
  } = useResource(["transcriber"], () => load<TranscriberState | null>("transcriber"));
  // As it was when the dialog opened, so that a change from elsewhere is not overwritten unseen.
  const [editing, setEditing] = useState<TranscriberState>();
  if (!state) return <ErrorNotice error={error} onRetry={refetch} />;
  const missing = state.local_models.find(({ name }) => name === state.model)?.missing_bytes ?? 0;
  return (
    <>
      <h2>{texts.heading}</h2>
      {state.is_fixed ? (
        <Callout tone="neutral">{texts.fixed}</Callout>
      ) : (
        <ul className="fr-card fr-list">
          <ListRow
            icon={<AudioLines />}
            title={state.model || texts.service}
            detail={state.base_url ?? `${texts.local} · ${texts.readiness(missing)}`}
            aside={state.has_api_key && <Badge icon={KeyRound}>{modelTexts.hasKey}</Badge>}
            actions={<Button onClick={() => setEditing(state)}>{texts.change}</Button>}
          />
        </ul>
      )}
      {editing && <TranscriberDialog state={editing} onClose={() => setEditing(undefined)} />}
    </>
  );
}
