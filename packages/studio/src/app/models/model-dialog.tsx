import type { Capability, Provider, SavedModel } from "@fredica/executors-llm";
import {
  ActionDialog,
  CheckField,
  Fold,
  SelectField,
  TextField,
  useAction,
  useCommonTexts,
  useRefresh,
} from "@fredica/react-flow-kit/ui";
import { type ReactNode, useState } from "react";
import { client } from "../client";
import { useSettings } from "../studio-api";
import { useFields } from "../use-fields";
import { useTexts } from "./messages";
import { useServiceProblems } from "./service-problems";
import { useModels } from "./use-models";

const SERVICES: Record<Provider, { name: string; example: string }> = {
  openai: { name: "OpenAI", example: "gpt-6-luna" },
  deepseek: { name: "DeepSeek", example: "deepseek-flash" },
  moonshot: { name: "Moonshot (Kimi)", example: "kimi-k3" },
  openrouter: { name: "OpenRouter", example: "openai/gpt-6-luna" },
  ollama: { name: "Ollama", example: "qwen3" },
  llamacpp: { name: "llama.cpp", example: "default" },
  vllm: { name: "vLLM", example: "Qwen/Qwen3-8B" },
};

const countOf = (text: string): number | undefined => (text === "" ? undefined : Number(text));

/** Edits a saved model, or with none adds one. */
export function ModelDialog({ model: saved, onClose }: { model?: SavedModel | undefined; onClose(): void }): ReactNode {
  const texts = useTexts();
  const common = useCommonTexts();
  const refresh = useRefresh();
  const providers = useSettings()?.providers;
  const others = useModels().items ?? [];
  const [fields, bind] = useFields({
    provider: (saved ? (saved.provider ?? "") : "openai") as Provider | "",
    id: saved?.id ?? "",
    model: saved?.model ?? "",
    base_url: saved?.base_url ?? "",
    api_key: "",
    dropsKey: false,
    kind: saved?.kind ?? "chat",
    context_window: String(saved?.context_window ?? ""),
    max_output_tokens: String(saved?.max_output_tokens ?? ""),
    capabilities: saved?.capabilities,
  });
  const provider = fields.provider || undefined;
  const defaults = provider && providers?.[provider];
  const capabilities: readonly Capability[] = fields.capabilities ?? defaults?.capabilities ?? ["STREAMING"];
  const id = fields.id.trim() || fields.model.trim();

  const [isChecked, setIsChecked] = useState(false);
  const problems = useServiceProblems(fields);
  const lacksModel = fields.model.trim() === "";

  const save = useAction(async () => {
    setIsChecked(true);
    if (lacksModel || problems.address || problems.key) return;
    if (!saved && others.some((other) => other.id === id)) throw new Error(texts.taken(id));
    await client.models.save({
      ...saved,
      id: saved?.id ?? id,
      expected_version: saved?.version ?? 0,
      provider,
      model: fields.model.trim(),
      base_url: fields.base_url.trim() || undefined,
      api_key: fields.dropsKey ? null : fields.api_key,
      kind: fields.kind,
      context_window: countOf(fields.context_window),
      max_output_tokens: countOf(fields.max_output_tokens),
      capabilities: fields.capabilities,
      is_default: saved?.is_default ?? !others.some(({ kind }) => kind === fields.kind),
    });
    await refresh("models");
    onClose();
  });
  const lacksKey = Object(save.error).code === "model_key_required";
  const changeService = (next: Provider | ""): void => {
    bind("provider").onChange(next);
    // The last service's address would otherwise get the next one's key.
    if (fields.base_url === defaults?.base_url) bind("base_url").onChange("");
  };

  const services = [
    ...Object.entries(SERVICES).map(([value, { name }]) => [value, name] as const),
    ["", texts.otherService] as const,
  ];
  return (
    <ActionDialog
      title={saved?.id ?? texts.add}
      confirmLabel={common.save}
      action={{ ...save, error: lacksKey ? null : save.error }}
      onClose={onClose}
    >
      <div className="studio-pair">
        <SelectField label={texts.service} options={services} value={fields.provider} onChange={changeService} />
        <TextField
          label={texts.model}
          placeholder={provider && SERVICES[provider].example}
          required
          error={isChecked && lacksModel && texts.noModel}
          {...bind("model")}
        />
      </div>
      <TextField
        label={texts.address}
        inputMode="url"
        error={isChecked && problems.address}
        placeholder={defaults?.base_url ?? "https://example.com/v1"}
        required={!provider}
        {...bind("base_url")}
      />
      <TextField
        label={texts.key}
        hint={saved?.has_api_key ? texts.keyKept : texts.keyHelp}
        error={(isChecked && problems.key) || (lacksKey && texts.keyNeeded)}
        type="password"
        autoComplete="new-password"
        required={defaults?.hosted && !saved && fields.base_url === ""}
        disabled={fields.dropsKey}
        {...bind("api_key")}
      />
      <Fold label={texts.more}>
        <div className="studio-pair">
          {!saved && <TextField label={texts.id} placeholder={id} {...bind("id")} />}
          <SelectField label={texts.kind} options={Object.entries(texts.kinds)} {...bind("kind")} />
          <TextField
            label={texts.window}
            type="number"
            min={1}
            placeholder={defaults?.context_window?.toString()}
            {...bind("context_window")}
          />
          <TextField label={texts.longestAnswer} type="number" min={1} {...bind("max_output_tokens")} />
        </div>
        <div className="studio-pair">
          {(Object.entries(texts.capabilities) as [Capability, string][]).map(([capability, label]) => (
            <CheckField
              key={capability}
              label={label}
              value={capabilities.includes(capability)}
              onChange={(has) =>
                bind("capabilities").onChange(
                  has ? [...capabilities, capability] : capabilities.filter((each) => each !== capability),
                )
              }
            />
          ))}
        </div>
        {saved?.has_api_key && <CheckField label={texts.dropKey} {...bind("dropsKey")} />}
      </Fold>
    </ActionDialog>
  );
}
