const EXTENSIONS_BY_TYPE = {
  "video/mp4": ".mp4 .m4v",
  "video/webm": ".webm",
  "video/x-matroska": ".mkv",
  "video/quicktime": ".mov",
  "audio/mpeg": ".mp3",
  "audio/mp4": ".m4a .m4b",
  "audio/aac": ".aac",
  "audio/flac": ".flac",
  "audio/ogg": ".ogg .oga .opus",
  "audio/wav": ".wav",
  "text/vtt; charset=utf-8": ".vtt",
  "text/plain; charset=utf-8": ".srt .ass .ssa .txt .md",
  // ffmpeg reads these, and browsers do not.
  "application/octet-stream":
    ".3gp .aif .aiff .amr .asf .avi .f4v .flv .m2ts .m4s .mka .mpeg .mpg .mts .mxf .ogv .rm .rmvb .ts .vob .wma .wmv",
};

const MEDIA_TYPES: ReadonlyMap<string, string> = new Map(
  Object.entries(EXTENSIONS_BY_TYPE).flatMap(([type, list]) => list.split(" ").map((extension) => [extension, type])),
);

/** Undefined for a file that may be neither uploaded nor served. */
export function mediaTypeNamed(name: string): string | undefined {
  return MEDIA_TYPES.get(name.slice(name.lastIndexOf(".")).toLowerCase());
}
