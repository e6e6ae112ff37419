import {
  ActionDialog,
  CheckField,
  Field,
  Fold,
  ProgressBar,
  SelectField,
  TextField,
  useAction,
  useFormats,
  useKit,
} from "@fredica/react-flow-kit/ui";
import { FileVideo, Upload } from "lucide-react";
import type { ReactNode } from "react";
import { useLocation } from "wouter";
import { PIPELINE_ID } from "../../video";
import { client } from "../client";
import { ModelOffer } from "../models/model-offer";
import { useChatModels } from "../models/use-models";
import { pathOf } from "../paths";
import { useFields } from "../use-fields";
import { languageName } from "./language-name";
import { useTexts } from "./messages";
import { usePipelines } from "./use-pipelines";
import { useUploads } from "./use-uploads";

const SPOKEN_LANGUAGES = ["en", "zh", "zh-Hant", "ja", "ko", "es", "fr", "de", "pt", "ru"];

interface AddVideoDialogProps {
  file: File | undefined;
  onFile(file: File | undefined): void;
  onClose(): void;
}

export function AddVideoDialog({ file, onFile, onClose }: AddVideoDialogProps): ReactNode {
  const texts = useTexts();
  const formats = useFormats();
  const { locale } = useKit();
  const [, navigate] = useLocation();
  const pipelines = usePipelines();
  const models = useChatModels() ?? [];
  const uploads = useUploads();
  const [fields, bind] = useFields({
    link: "",
    language: "",
    output_language: "auto",
    workflow_def_id: PIPELINE_ID,
    model_id: "",
    title: "",
    text_source: "auto",
    subtitles: undefined as File | undefined,
    rewrite_subtitles: true,
  });

  const start = useAction(async () => {
    const { link, subtitles, workflow_def_id, ...choices } = fields;
    if (!file && link.trim() === "") throw new Error(texts.nothingChosen);
    const source = file ? await uploads.send(file) : link.trim();
    const subtitle_path = subtitles ? await uploads.send(subtitles) : "";
    const inputs = Object.fromEntries(
      Object.entries({ ...choices, source, subtitle_path }).filter(([, value]) => value !== ""),
    );
    navigate(pathOf("videos", (await client.runs.start({ workflow_def_id, inputs })).id));
  });
  const typeLink = (link: string): void => {
    onFile(undefined);
    bind("link").onChange(link);
  };
  const languages = (codes: string[]): [string, string][] => codes.map((code) => [code, languageName(code, locale)]);

  return (
    <ActionDialog title={texts.add} confirmLabel={texts.start} action={start} onClose={onClose}>
      <label className="video-picker" data-chosen={file !== undefined}>
        {file ? <FileVideo /> : <Upload />}
        <strong>{file?.name ?? texts.chooseFile}</strong>
        <span className="fr-muted fr-small">{file ? formats.bytes(file.size) : texts.chooseFileHelp}</span>
        <input
          type="file"
          className="fr-visually-hidden"
          disabled={start.busy}
          onChange={({ target }) => {
            onFile(target.files?.[0] ?? file);
            target.value = "";
          }}
        />
        {uploads.progress !== undefined && (
          <ProgressBar value={uploads.progress} label={texts.uploading} tone="accent" />
        )}
      </label>
      <TextField
        label={texts.link}
        hint={texts.linkHelp}
        placeholder={texts.linkExample}
        value={file ? "" : fields.link}
        onChange={typeLink}
      />
      <div className="studio-pair">
        <SelectField
          label={texts.spoken}
          options={[["", texts.detect], ...languages(SPOKEN_LANGUAGES)]}
          {...bind("language")}
        />
        <SelectField
          label={texts.written}
          options={[["auto", texts.automatic], ...languages(["en", "zh"])]}
          {...bind("output_language")}
        />
        {pipelines.size > 1 && <SelectField label={texts.workflow} options={pipelines} {...bind("workflow_def_id")} />}
        {models.length > 1 && (
          <SelectField
            label={texts.model}
            options={[["", texts.defaultModel], ...models.map(({ id }) => [id, id] as const)]}
            {...bind("model_id")}
          />
        )}
      </div>
      <Fold label={texts.more}>
        <div className="studio-pair">
          <TextField label={texts.videoTitle} {...bind("title")} />
          <SelectField label={texts.textSource} options={Object.entries(texts.textSources)} {...bind("text_source")} />
        </div>
        <Field label={texts.subtitleFile}>
          {(control) => (
            <input
              {...control}
              type="file"
              className="fr-input fr-file-input"
              accept=".srt,.vtt,.ass,.ssa"
              onChange={({ target }) => bind("subtitles").onChange(target.files?.[0])}
            />
          )}
        </Field>
        <CheckField label={texts.rewrite} {...bind("rewrite_subtitles")} />
      </Fold>
      <ModelOffer />
    </ActionDialog>
  );
}
