// A folder of clips has, beside each sound file, a .txt of the same name with what is said.
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { distance } from "fastest-levenshtein";

const BYTES_PER_SEC = 32_000;
const PCM = ["-f", "s16le", "-ar", "16000", "-ac", "1"];
const ffmpeg = (args, input) => execFileSync("ffmpeg", ["-v", "error", "-y", ...args], { input, maxBuffer: Infinity });

export function clipsIn(folder) {
  const from = resolve(process.env.INIT_CWD ?? ".", folder);
  const clips = readdirSync(from)
    .sort()
    .map((name) => ({ path: join(from, name), textPath: join(from, name.replace(/\.\w+$/, ".txt")) }))
    .filter(({ path, textPath }) => /\.(wav|flac|mp3|ogg|opus|m4a)$/.test(path) && existsSync(textPath))
    .map(({ path, textPath }) => ({ path, text: readFileSync(textPath, "utf8") }));
  if (clips.length === 0) throw new Error(`${from} has no sound file with a .txt of the same name.`);
  return clips;
}

/** Joins clips, over and over if need be, until there is that much of them. Faint noise fills the pause after each. */
export function joinClips(clips, path, { seconds, pauseSec = 0 }) {
  const noise = ffmpeg(["-f", "lavfi", "-i", "anoisesrc=c=pink:a=0.002:seed=1", "-t", String(pauseSec), ...PCM, "-"]);
  const sounds = new Map();
  const [parts, texts] = [[], []];
  for (let bytes = 0; bytes < seconds * BYTES_PER_SEC; bytes += parts.at(-2).length) {
    const clip = clips[texts.length % clips.length];
    if (!sounds.has(clip)) sounds.set(clip, ffmpeg(["-i", clip.path, ...PCM, "-"]));
    parts.push(sounds.get(clip), noise);
    texts.push(clip.text);
  }
  const sound = Buffer.concat(parts);
  ffmpeg([...PCM, "-i", "-", "-bitexact", path], sound);
  return { path, text: texts.join(" "), seconds: sound.length / BYTES_PER_SEC };
}

/** Chinese counts by characters, and the rest by words. Case and punctuation are ignored, but "5" for "five" is wrong. */
function unitsOf(text) {
  const unit = /\p{sc=Han}/u.test(text) ? /[\p{L}\d]/gu : /[\p{L}\d]+(?:'\p{L}+)*/gu;
  return text.toLowerCase().replaceAll("’", "'").match(unit) ?? [];
}

/** The share that is wrong, over pairs of what was said and what was heard. */
export function errorRate(pairs) {
  let [wrong, total] = [0, 0];
  for (const pair of pairs) {
    const [said, heard] = pair.map(unitsOf);
    const all = [...new Set([...said, ...heard])];
    const spelt = (units) => units.map((unit) => String.fromCharCode(all.indexOf(unit))).join("");
    wrong += distance(spelt(said), spelt(heard));
    total += said.length;
  }
  return { total, percent: `${((100 * wrong) / total).toFixed(1)}%` };
}
