import { permanentFailure } from "@fredica/core/internal";

/** An http or https URL, without its fragment: yt-dlp reads hidden options from there. */
export function videoUrl(text: string): URL {
  const url = URL.parse(text.trim());
  if (url?.protocol !== "http:" && url?.protocol !== "https:") {
    throw permanentFailure(
      "url_invalid",
      `${JSON.stringify(text)} is not a link that starts with http:// or https://.`,
    );
  }
  url.hash = "";
  return url;
}

/** The page of a Bilibili video, from its BV or av id or from a link that holds one. */
export function bilibiliUrl(idOrLink: string, page?: number): URL {
  const [, bv, av] = idOrLink.match(/(?:^|[\s/=])(?:bv([\da-z]{10})|av(\d+))(?=$|[\s/?&#])/i) ?? [];
  if (bv === undefined && av === undefined) {
    const fix = 'It looks like "BV1xx411c7mD". For any other link, use DOWNLOAD_VIDEO.';
    throw permanentFailure("url_invalid", `${JSON.stringify(idOrLink)} is not a Bilibili video's id. ${fix}`);
  }
  const part = page ?? Number(idOrLink.match(/[?&]p=([1-9]\d*)/)?.[1] ?? 1);
  return new URL(`https://www.bilibili.com/video/${bv ? `BV${bv}` : `av${av}`}${part > 1 ? `?p=${part}` : ""}`);
}
