import { IconButton, ProgressBar, useFormats } from "@fredica/react-flow-kit/ui";
import { Captions, FileVideo, Upload, X } from "lucide-react";
import type { ReactNode } from "react";
import { type Addition, isSubtitleFile, nameOf, withFiles } from "./additions";
import { useTexts } from "./messages";
import type { Uploads } from "./use-uploads";

interface FilePickerProps {
  files: readonly File[];
  onChange(files: File[]): void;
  additions: readonly Addition[];
  problemOf(file: File): string | undefined;
  sending: Uploads["sending"];
  disabled: boolean;
}

export function FilePicker({ files, onChange, additions, problemOf, sending, disabled }: FilePickerProps): ReactNode {
  const texts = useTexts();
  const formats = useFormats();
  const row = (file: File, place: number): ReactNode => {
    const problem = problemOf(file);
    const owner = additions.find(({ subtitles }) => subtitles === file);
    return (
      <li key={place}>
        {isSubtitleFile(file) ? <Captions /> : <FileVideo />}
        <div className="fr-grow">
          {file.name}
          <div className={problem ? "fr-field-error" : "fr-field-hint"} role={problem && "alert"}>
            {problem ?? (owner ? texts.subtitlesOf(nameOf(owner.source)) : formats.bytes(file.size))}
          </div>
          {sending?.file === file && <ProgressBar value={sending.fraction} label={texts.uploading} tone="accent" />}
        </div>
        <IconButton
          icon={X}
          label={texts.remove(file.name)}
          disabled={disabled}
          onClick={() => onChange(files.filter((other) => other !== file))}
        />
      </li>
    );
  };
  return (
    <>
      <label className="video-picker">
        <Upload />
        <strong>{texts.chooseFile}</strong>
        <span className="fr-muted fr-small">{texts.chooseFileHelp}</span>
        <input
          type="file"
          multiple
          className="fr-visually-hidden"
          disabled={disabled}
          onChange={({ target }) => {
            onChange(withFiles(files, [...(target.files ?? [])]));
            target.value = "";
          }}
        />
      </label>
      {files.length > 0 && <ul className="video-files">{files.map(row)}</ul>}
    </>
  );
}
