import { type Encoder, encoderArgs } from "./h264-encoders";
import { MAX_STRETCH, type Media, requireVideo, type Stream } from "./probe";

const BROWSER_PROFILES = new Set(["Constrained Baseline", "Baseline", "Main", "High"]);
/** The others (AVI, raw streams) do not say when each frame is shown, which a copy needs. */
const TIMED_CONTAINERS = new Set(["mov", "matroska", "flv", "mpegts"]);
const HDR_TRANSFERS = new Set(["smpte2084", "arib-std-b67"]);
const TONE_MAP =
  "setparams=color_primaries=bt2020:colorspace=bt2020nc,zscale=t=linear:npl=100,format=gbrpf32le,zscale=p=bt709,tonemap=hable:desat=0,zscale=t=bt709:m=bt709:r=tv,format=yuv444p";
/** The size that `shownSize` gives, with the even sides that 4:2:0 needs. */
const SHOWN_SIZE = `'ceil(round(iw*clip(sar,1,${MAX_STRETCH}))/2)*2':'ceil(round(ih*clip(1/sar,1,${MAX_STRETCH}))/2)*2'`;
const SDR_TAGS = ["-color_primaries", "bt709", "-color_trc", "bt709", "-colorspace", "bt709"];
/** Newer versions of ffmpeg take these from the frames, and not from the options above. */
const SDR_FRAMES = "setparams=color_primaries=bt709:color_trc=bt709:colorspace=bt709";

/** Arguments that encode the picture so that browsers show it right. `overlay` is a filter that draws on it. */
export function videoArgs(input: Media, encoder: Encoder, wishes: { toneMap: boolean; overlay?: string }): string[] {
  const video = requireVideo(input);
  const colours = wishes.toneMap ? { scale: "", tags: SDR_TAGS } : sdrColours(video);
  const filters = [
    isInterlaced(video) && "yadif",
    `scale=${SHOWN_SIZE}${colours.scale},setsar=1`,
    wishes.toneMap && TONE_MAP,
    wishes.overlay,
  ].filter((filter) => typeof filter === "string");
  // Without `vfr`, ffmpeg fills a screen recording's pauses with copies of the last frame.
  return [...encoderArgs(encoder, filters), input.ffmpegBefore51 ? "-vsync" : "-fps_mode", "vfr", ...colours.tags];
}

/** Left alone, ffmpeg converts RGB by the SD matrix and does not say so, and browsers then read HD by another. */
function sdrColours({ pix_fmt = "" }: Stream): { scale: string; tags: string[] } {
  return /rgb|bgr|gbr|pal8/.test(pix_fmt)
    ? {
        scale: `:out_range=tv:out_color_matrix=bt709,format=yuv420p,${SDR_FRAMES}`,
        tags: ["-color_range", "tv", ...SDR_TAGS],
      }
    : { scale: ":out_range=tv", tags: ["-color_range", "tv"] };
}

export function videoFits(input: Media, video: Stream): boolean {
  return (
    TIMED_CONTAINERS.has(input.format) &&
    video.codec_name === "h264" &&
    video.pix_fmt === "yuv420p" &&
    BROWSER_PROFILES.has(video.profile ?? "") &&
    !isInterlaced(video) &&
    !isHdr(video)
  );
}

export function audioEncoder({ audio }: Media): "aac" | "copy" | "none" {
  if (!audio) return "none";
  const { codec_name, profile = "", channels = 0 } = audio;
  return codec_name === "aac" && /^(LC|HE-AAC)/.test(profile) && channels <= 6 ? "copy" : "aac";
}

export function audioArgs(input: Media): string[] {
  if (!input.audio) return [];
  const encoder = audioEncoder(input);
  // Browsers refuse AAC whose channel layout is not a standard one.
  const layout = encoder === "aac" ? ["-af", "aformat=channel_layouts=mono|stereo|5.1:sample_rates=44100|48000"] : [];
  return ["-map", `0:${input.audio.index}`, "-c:a", encoder, ...layout];
}

function isInterlaced({ field_order = "" }: Stream): boolean {
  return /^[tb]{2}$/.test(field_order);
}

export function isHdr({ color_transfer = "" }: Stream): boolean {
  return HDR_TRANSFERS.has(color_transfer);
}
