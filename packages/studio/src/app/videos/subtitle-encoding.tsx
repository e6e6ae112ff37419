import { Field, Options, useResource } from "@fredica/react-flow-kit/ui";
import type { ReactNode } from "react";
import { useTexts } from "./messages";

const BYTES_TRIED = 1 << 20;

/** The start of a file's text, or undefined if it is not in that encoding. A byte-order mark overrules the choice. */
async function decoded(file: File, encoding: string): Promise<string | undefined> {
  const bytes = new Uint8Array(await file.slice(0, BYTES_TRIED).arrayBuffer());
  const marked = { "239,187": "utf-8", "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.subarray(0, 2).join()];
  try {
    return new TextDecoder(marked ?? encoding, { fatal: true }).decode(bytes, { stream: true });
  } catch {
    return undefined;
  }
}

/** The name of the first file that cannot be read in an encoding, and a line by which a person can judge the rest. */
export async function tryEncoding(
  files: readonly File[],
  encoding: string,
): Promise<{ misfit?: string; sample?: string }> {
  const texts = await Promise.all(files.map((file) => decoded(file, encoding)));
  return {
    misfit: files[texts.indexOf(undefined)]?.name,
    sample: texts.join("\n").match(/.{0,20}\P{ASCII}.{0,40}/u)?.[0],
  };
}

export function SubtitleEncoding(props: {
  files: readonly File[];
  value: string;
  onChange(value: string): void;
}): ReactNode {
  const { files, value, onChange } = props;
  const texts = useTexts();
  const key = ["subtitle-encoding", value, files.map(({ name, lastModified }) => [name, lastModified])];
  const { misfit, sample } = useResource(key, () => tryEncoding(files, value), { gcTime: 0 }).data ?? {};
  return (
    <Field label={texts.encoding} hint={sample && texts.reads(sample)} error={misfit && texts.wrongEncoding(misfit)}>
      {(control) => (
        <select className="fr-input" {...control} value={value} onChange={({ target }) => onChange(target.value)}>
          <Options options={Object.entries(texts.encodings)} />
        </select>
      )}
    </Field>
  );
}
