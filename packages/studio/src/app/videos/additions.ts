/** One video that is to be added. */
export interface Addition {
  source: File | string;
  subtitles: File | undefined;
}

export const isSubtitleFile = ({ name }: File): boolean => /\.(srt|vtt|ass|ssa)$/i.test(name);

export const nameOf = (source: File | string): string => (typeof source === "string" ? source : source.name);

const stemOf = (name: string): string => name.replace(/\.[^.]*$/, "").toLowerCase();

/** Gives each video its subtitle file: talk.srt, or else talk.en.srt, for talk.mp4. A lone video takes one of any name. */
export function additionsOf(files: readonly File[], links: readonly string[]): Addition[] {
  const subtitles = files.filter(isSubtitleFile);
  const sources = [...files.filter((file) => !isSubtitleFile(file)), ...links];
  return sources.map((source) => {
    const stem = stemOf(nameOf(source));
    const named =
      subtitles.find(({ name }) => stemOf(name) === stem) ??
      subtitles.find(({ name }) => stemOf(name).replace(/\.[a-z]{2,3}(-\w+)?$/, "") === stem);
    return { source, subtitles: named ?? (sources.length === 1 ? subtitles[0] : undefined) };
  });
}

/** The files of both lists, with any that was chosen twice only once. */
export function withFiles(chosen: readonly File[], added: readonly File[]): File[] {
  return [
    ...new Map([...chosen, ...added].map((file) => [`${file.size} ${file.lastModified} ${file.name}`, file])).values(),
  ];
}
