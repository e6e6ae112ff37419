import {
  ActionDialog,
  CheckField,
  Field,
  Fold,
  newRequestId,
  SelectField,
  TextField,
  useAction,
  useKit,
  useRefresh,
} from "@fredica/react-flow-kit/ui";
import { type Dispatch, type ReactNode, type SetStateAction, useState } from "react";
import { useLocation } from "wouter";
import { PIPELINE_ID } from "../../video";
import { client } from "../client";
import { ModelOffer } from "../models/model-offer";
import { pathOf } from "../paths";
import { useFields } from "../use-fields";
import { type Addition, additionsOf, isSubtitleFile } from "./additions";
import { FilePicker } from "./file-picker";
import { languageName } from "./language-name";
import { useTexts } from "./messages";
import { ModelSelect } from "./model-select";
import { readLinks } from "./read-links";
import { SubtitleEncoding, tryEncoding } from "./subtitle-encoding";
import { usePipelines } from "./use-pipelines";
import { useUploads } from "./use-uploads";

const SPOKEN_LANGUAGES = ["en", "zh", "zh-Hant", "ja", "ko", "es", "fr", "de", "pt", "ru"];

interface AddVideoDialogProps {
  /** The page takes dropped files, whether or not the dialog is open. */
  files: File[];
  onFiles: Dispatch<SetStateAction<File[]>>;
  onClose(): void;
}

export function AddVideoDialog({ files, onFiles, onClose }: AddVideoDialogProps): ReactNode {
  const texts = useTexts();
  const { locale } = useKit();
  const [, navigate] = useLocation();
  const refresh = useRefresh();
  const pipelines = usePipelines();
  const uploads = useUploads();
  const [requestIds] = useState(() => new Map<string, string>());
  const [isChecked, setIsChecked] = useState(false);
  const [{ links: pasted, workflow_def_id, title, encoding, ...choices }, bind] = useFields({
    links: "",
    workflow_def_id: PIPELINE_ID,
    title: "",
    encoding: "utf-8",
    language: "",
    output_language: "auto",
    model_id: "",
    text_source: "auto",
    rewrite_subtitles: true,
  });
  const links = readLinks(pasted);
  const additions = additionsOf(files, links.sources);
  const subtitleFiles = files.filter(isSubtitleFile);
  const isStray = (file: File): boolean =>
    isSubtitleFile(file) && !additions.some(({ subtitles }) => subtitles === file);
  const problemOf = (file: File): string | undefined =>
    uploads.problemOf(file) ?? (isChecked && isStray(file) ? texts.strayFile(file.name) : undefined);
  const linkProblem = links.unreadable
    ? texts.notLink(links.unreadable)
    : additions.length === 0 && texts.nothingChosen;

  const add = async ({ source, subtitles }: Addition): Promise<string> => {
    const given = {
      source: typeof source === "string" ? source : await uploads.send(source),
      ...choices,
      title: additions.length === 1 ? title : "",
      ...(subtitles && { subtitle_path: await uploads.send(subtitles), subtitle_encoding: encoding }),
    };
    const request = {
      workflow_def_id,
      inputs: Object.fromEntries(Object.entries(given).filter(([, value]) => value !== "")),
    };
    // The same request has the same id, so that trying again after a lost answer adds nothing twice.
    const request_id = requestIds.get(JSON.stringify(request)) ?? newRequestId();
    requestIds.set(JSON.stringify(request), request_id);
    return (await client.runs.start({ ...request, request_id })).id;
  };
  const start = useAction(async () => {
    setIsChecked(true);
    const hasBadFile = files.some((file) => uploads.problemOf(file) || isStray(file));
    if (linkProblem || hasBadFile || (await tryEncoding(subtitleFiles, encoding)).misfit) return;
    for (const [place, addition] of additions.entries()) {
      const id = await add(addition);
      if (additions.length === 1) return navigate(pathOf("videos", id));
      // If the next one fails, the dialog holds only what is still to be added.
      const left = additions.slice(place + 1).flatMap(({ source, subtitles }) => [source, subtitles]);
      onFiles((chosen) => chosen.filter((file) => left.includes(file) || !files.includes(file)));
      bind("links").onChange(left.filter((each) => typeof each === "string").join("\n"));
      void refresh("videos");
    }
    onClose();
  });
  const languages = (codes: string[]): [string, string][] => codes.map((code) => [code, languageName(code, locale)]);

  return (
    <ActionDialog
      title={texts.add}
      confirmLabel={texts.start}
      action={start}
      holdsWork={files.length > 0}
      onClose={onClose}
    >
      <FilePicker
        files={files}
        onChange={onFiles}
        additions={additions}
        problemOf={problemOf}
        sending={uploads.sending}
        disabled={start.busy}
      />
      {subtitleFiles.length > 0 && <SubtitleEncoding files={subtitleFiles} {...bind("encoding")} />}
      <Field label={texts.link} hint={texts.linkHelp} error={isChecked && !start.busy && linkProblem}>
        {(control) => (
          <textarea
            {...control}
            className="fr-input video-links"
            spellCheck={false}
            readOnly={start.busy}
            placeholder={texts.linkExample}
            value={pasted}
            onChange={({ target }) => bind("links").onChange(target.value)}
          />
        )}
      </Field>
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
        <ModelSelect {...bind("model_id")} />
      </div>
      <Fold label={texts.more}>
        <div className="studio-pair">
          {additions.length <= 1 && <TextField label={texts.videoTitle} {...bind("title")} />}
          <SelectField label={texts.textSource} options={Object.entries(texts.textSources)} {...bind("text_source")} />
        </div>
        <CheckField label={texts.rewrite} {...bind("rewrite_subtitles")} />
      </Fold>
      <ModelOffer />
    </ActionDialog>
  );
}
