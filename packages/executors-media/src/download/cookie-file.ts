import { isIP } from "node:net";
import { permanentFailure } from "@fredica/core/internal";

const HEADER = "# Netscape HTTP Cookie File\n";

/** A cookies.txt for yt-dlp, from such a file's text, from "name=value; …", or from a bare SESSDATA for Bilibili. */
export function cookieFile(cookies: string, url: URL): string {
  const text = cookies.trim();
  if (text.includes("\t")) {
    // A tab at the end stays, as it comes before an empty value.
    const given = cookies.split(/\r\n|\r|\n/).map((line) => {
      const fields = line.trimStart().split("\t");
      return `${fields.map((field) => field.trim()).join("\t")}\n`;
    });
    return HEADER + given.join("");
  }

  const isBilibili = /(^|\.)(bilibili\.com|b23\.tv)$/.test(url.hostname);
  const header = isBilibili && !text.includes("=") ? `SESSDATA=${text}` : text.replace(/^cookie:/i, "");
  const pairs = header.split(";").filter((pair) => pair.trim() !== "");
  const site = isBilibili ? "bilibili.com" : url.hostname.replace(/^www\./, "");
  // Python's cookie jar files a host with no dot, such as localhost, under ".local".
  const scope = isIP(site) ? `${site}\tFALSE` : site.includes(".") ? `.${site}\tTRUE` : `${site}.local\tFALSE`;
  const secure = url.protocol === "https:" ? "TRUE" : "FALSE";
  const lines = pairs.map((pair) => {
    const [, name, value] = pair.trim().match(/^([^\s=]+)=([ -~]*)$/) ?? [];
    if (name !== undefined) return `${scope}\t/\t${secure}\t0\t${name}\t${value}\n`;
    throw permanentFailure(
      "cookies_invalid",
      '"cookies" must be "name=value; other=value", or the text of a cookies.txt file.',
    );
  });
  return HEADER + lines.join("");
}
