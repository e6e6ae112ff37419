import { Converter } from "opencc-js";

const FULL_WIDTH: Record<string, string> = { ",": "，", "?": "？", "!": "！", ":": "：", ";": "；", ".": "。" };

const converters = new Map<string, (text: string) => string>();

/** Whisper mixes the two scripts, and Western punctuation with Chinese. */
export function tidyChinese(text: string, isTraditional: boolean): string {
  const to = isTraditional ? "tw" : "cn";
  if (!converters.has(to)) converters.set(to, Converter({ from: isTraditional ? "cn" : "t", to }));
  const punctuated = text
    .replace(
      /(?<=\p{sc=Han})[,?!:;]|(?<=\p{sc=Han})\.(?![.\w])|[,?!:;](?= ?\p{sc=Han})/gu,
      (mark) => FULL_WIDTH[mark] as string,
    )
    .replace(/(?<=[，。？！：；、]) /g, "");
  return converters.get(to)?.(punctuated) as string;
}
