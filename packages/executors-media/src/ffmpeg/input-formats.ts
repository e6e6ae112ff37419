/** Containers that hold all of their own data. A playlist (HLS, DASH, concat) could name a file outside the roots. */
const SELF_CONTAINED = [
  "mov,matroska,avi,flv,live_flv,mpegts,mpeg,asf,ogg,rm,mxf,nut,dv,ivf,wtv,gif,apng,yuv4mpegpipe",
  "h264,hevc,m4v,mpegvideo,obu",
  "wav,w64,aiff,caf,au,mp3,aac,loas,ac3,eac3,dts,truehd,flac,ape,wv,tta,amr,mpc,mpc8,dsf,voc,nistsphere",
].join(",");

export const INPUT_GUARD = ["-protocol_whitelist", "file", "-format_whitelist", SELF_CONTAINED] as const;

/** For a list of files that the pack has written itself. */
export const JOINING_GUARD = [...INPUT_GUARD.with(-1, `concat,${SELF_CONTAINED}`), "-f", "concat"];

/** Arguments that open an absolute path as a plain media file, whatever its name or contents. */
export function inputArgs(path: string): string[] {
  return [...INPUT_GUARD, "-i", `file:${path}`];
}

/** What to call a file whose format ffmpeg knows, but is not among those above. */
export function describeRefusedFormat(format: string): string {
  if (/^(hls|dash|concat|imf|sdp|vobsub)$/.test(format)) return "a playlist that points to other files";
  if (/^(image2|ico|mjpeg)$|_pipe$/.test(format)) return "a picture";
  if (/^(srt|ass|webvtt|lrc|sami|microdvd|subviewer)$/.test(format)) return "a subtitle file";
  return format === "tty" ? "a text file" : `in the "${format}" format`;
}
