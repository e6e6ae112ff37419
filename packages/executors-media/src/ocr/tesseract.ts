import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { permanentFailure } from "@fredica/core/internal";
import type { Program } from "../programs/program";
import { eachLine, programFailed, runProgram } from "../programs/run-program";
import { joinWords } from "../transcript/words";
import type { CaptionImage } from "./caption-image";

const MIN_LINE_CONFIDENCE = 30;
const SURE = 80;
const OTHER_SIZES = [1.25, 1.5];
/** Page segmentation modes. */
const [AS_BLOCK, AS_LINE] = ["6", "7"];

export interface Reading {
  text: string;
  /** From 0 to 100. */
  confidence: number;
}

interface Word extends Reading {
  line: string;
}

/** tesseract carries on without a model that it cannot load, and would read Chinese as English. */
export async function requireModels(tesseract: Program, models: readonly string[], signal: AbortSignal): Promise<void> {
  const installed = new Set<string>();
  await runProgram(tesseract, ["--list-langs"], { signal, read: eachLine((line) => installed.add(line.trim())) });
  const missing = models.find((model) => !installed.has(model));
  if (missing === undefined) return;
  const fix = `\`apt install tesseract-ocr-${missing.replace("_", "-")}\` or \`brew install tesseract-lang\``;
  throw permanentFailure("program_missing", `tesseract has no "${missing}" model. Install it with ${fix}.`);
}

/** An image, and the best reading of it so far. */
interface Page {
  image: CaptionImage;
  words: Word[];
}

interface Batch {
  images: readonly CaptionImage[];
  models: readonly string[];
  scratch: string;
  signal: AbortSignal;
}

export async function readImages(tesseract: Program, batch: Batch): Promise<Reading[]> {
  const pages: Page[] = batch.images.map((image) => ({ image, words: [] }));
  const improve = async (
    chosen: Page[],
    layout: string,
    shrink: number,
    isBetter: (words: Word[], page: Page) => boolean,
  ) => {
    if (chosen.length === 0) return;
    const found = await recognize(
      tesseract,
      batch,
      chosen.map(({ image }) => image.pgm(shrink)),
      layout,
    );
    for (const [index, page] of chosen.entries()) {
      const words = found[index] ?? [];
      if (isBetter(words, page)) page.words = words;
    }
  };
  await improve(pages, AS_BLOCK, 1, () => true);
  // Its search for lines can cut a short Chinese line into several, so those are read again as one.
  const cutUp = pages.filter(({ image, words }) => image.unbroken && new Set(words.map(({ line }) => line)).size > 1);
  await improve(cutUp, AS_LINE, 1, (words) => toReading(words).confidence >= SURE);
  // A character that it adds or mistakes at one size is seldom wrong at another.
  for (const shrink of OTHER_SIZES) {
    const doubtful = pages.filter(({ words }) => toReading(words).text !== "" && !isSure(words));
    // It can also be sure of a few characters and miss the rest.
    await improve(
      doubtful,
      AS_BLOCK,
      shrink,
      (words, page) => isSure(words) && lengthOf(words) * 2 > lengthOf(page.words),
    );
  }
  return pages.map(({ words }) => toReading(words));
}

function isSure(words: readonly Word[]): boolean {
  return words.every(({ confidence }) => confidence >= SURE);
}

function lengthOf(words: readonly Word[]): number {
  return toReading(words).text.length;
}

/** One process reads all the images, since loading the models takes longer than reading a line. */
async function recognize(
  tesseract: Program,
  { models, scratch, signal }: Batch,
  images: readonly Uint8Array[],
  layout: string,
): Promise<Word[][]> {
  await Promise.all(images.map((image, index) => writeFile(join(scratch, `${index}.pgm`), image)));
  await writeFile(join(scratch, "images"), images.map((_, index) => `${index}.pgm\n`).join(""));

  const pages: Word[][] = images.map(() => []);
  const read = eachLine((row) => {
    const [level, page, block, paragraph, line, , , , , , confidence, text = ""] = row.split("\t");
    if (level !== "5" || text.trim() === "") return;
    // In a typeface with no serifs, it takes the word "I" for a bar.
    const word = text.replace(/^\|(?=$|['’]|[a-z])/, "I");
    pages[Number(page) - 1]?.push({
      line: `${block}.${paragraph}.${line}`,
      text: word,
      confidence: Number(confidence),
    });
  });
  const settings = ["--psm", layout, "--dpi", "300", "-c", "tessedit_create_tsv=1", "-c", "tessedit_do_invert=0"];
  // Its threads cost more than they give on images this small.
  const env = { ...process.env, OMP_THREAD_LIMIT: "1" };
  const exit = await runProgram(tesseract, ["images", "stdout", "-l", models.join("+"), ...settings], {
    signal,
    scratch,
    env,
    read,
  });
  if (!exit.ok) throw programFailed(tesseract, exit.stderr.at(-1));
  return pages;
}

/** Scenery that looks like strokes comes out as lines of low confidence, or with no letters. */
function toReading(words: readonly Word[]): Reading {
  const lines = [...new Set(words.map((word) => word.line))]
    .map((line) => words.filter((word) => word.line === line))
    .map((line) => ({ text: joinWords(line.map((word) => word.text)), confidence: meanConfidence(line) }))
    .filter(({ text, confidence }) => confidence >= MIN_LINE_CONFIDENCE && /[\p{L}\p{N}]/u.test(text));
  return { text: lines.map((line) => line.text).join("\n"), confidence: meanConfidence(lines) };
}

function meanConfidence(readings: readonly Reading[]): number {
  return readings.reduce((total, { confidence }) => total + confidence, 0) / Math.max(1, readings.length);
}
