import {
  ActionDialog,
  CheckField,
  SelectField,
  TextField,
  useAction,
  useCommonTexts,
  useRefresh,
} from "@fredica/react-flow-kit/ui";
import { type ReactNode, useState } from "react";
import type { TranscriberState } from "../../transcriber-setting";
import { saveTranscriber } from "../studio-api";
import { useFields } from "../use-fields";
import { useTexts } from "./messages";
import { useServiceProblems } from "./service-problems";
import { useTranscriberTexts } from "./transcriber-messages";

const SERVICE = "service";

export function TranscriberDialog({ state, onClose }: { state: TranscriberState; onClose(): void }): ReactNode {
  const texts = useTranscriberTexts();
  const modelTexts = useTexts();
  const common = useCommonTexts();
  const refresh = useRefresh();
  const [fields, bind] = useFields({
    choice: state.base_url ? SERVICE : state.model,
    base_url: state.base_url ?? "https://api.openai.com/v1",
    model: state.base_url ? state.model : "",
    api_key: "",
    dropsKey: false,
  });
  const local = state.local_models.find(({ name }) => name === fields.choice);
  const { base_url, model, api_key, dropsKey } = fields;
  const [isChecked, setIsChecked] = useState(false);
  const problems = useServiceProblems(fields);
  const keepsKey = state.has_api_key && !dropsKey && api_key.trim() === "";
  const keyProblem = problems.key ?? (keepsKey && base_url.trim() !== state.base_url && modelTexts.keyNeeded);

  const save = useAction(async () => {
    setIsChecked(true);
    if (!local && (problems.address || keyProblem)) return;
    const choice = local ? { model: local.name } : { base_url, model, api_key: dropsKey ? null : api_key };
    await saveTranscriber({ ...choice, expected_version: state.version }).finally(() => refresh("transcriber"));
    onClose();
  });

  const options = [
    ...state.local_models.map(({ name }) => [name, texts.option(name)] as const),
    [SERVICE, texts.service] as const,
  ];
  const localHint = local && `${texts.local} · ${texts.readiness(local.missing_bytes)}`;
  return (
    <ActionDialog title={texts.heading} confirmLabel={common.save} action={save} onClose={onClose}>
      <SelectField
        label={texts.transcriber}
        hint={localHint ?? texts.serviceHelp}
        options={options}
        {...bind("choice")}
      />
      {local && state.has_api_key && <p className="fr-muted">{texts.keyGoes}</p>}
      {!local && (
        <>
          <TextField
            label={modelTexts.address}
            inputMode="url"
            required
            error={isChecked && problems.address}
            {...bind("base_url")}
          />
          <TextField label={modelTexts.model} hint={texts.modelHelp} {...bind("model")} />
          <TextField
            label={modelTexts.key}
            hint={state.has_api_key ? modelTexts.keyKept : modelTexts.keyHelp}
            error={isChecked && keyProblem}
            type="password"
            autoComplete="new-password"
            disabled={fields.dropsKey}
            {...bind("api_key")}
          />
          {state.has_api_key && <CheckField label={modelTexts.dropKey} {...bind("dropsKey")} />}
        </>
      )}
    </ActionDialog>
  );
}
