import { existsSync } from "node:fs";
import { isOnPath, outputOf } from "./commands.mjs";
import { findChromium, findPgbouncer, findPostgres, findRedis } from "./find-programs.mjs";

// Each has a name, a check, and its packages in apt and in brew. `aptSettings` are files that exist only while apt runs,
// and a `note` is shown if the program cannot be had.

export const ffmpeg = {
  name: "ffmpeg",
  isPresent: () => isOnPath("ffmpeg") && isOnPath("ffprobe"),
  apt: ["ffmpeg"],
  brew: ["ffmpeg"],
};

export const compiler = {
  name: "a C++ compiler, make and Python",
  isPresent: () => ["c++", "make", "python3"].every(isOnPath),
  apt: ["g++", "make", "python3"],
  brew: [],
};

const ytDlp = { name: "yt-dlp", isPresent: () => isOnPath("yt-dlp"), apt: ["yt-dlp"], brew: ["yt-dlp"] };

const tesseract = {
  name: "tesseract with English and Chinese",
  isPresent: () => /^chi_sim$.*^eng$/ms.test(outputOf("tesseract", ["--list-langs"]) ?? ""),
  apt: ["tesseract-ocr", "tesseract-ocr-eng", "tesseract-ocr-chi-sim"],
  brew: ["tesseract", "tesseract-lang"],
};

const pocketsphinx = {
  name: "pocketsphinx with English",
  isPresent: () =>
    isOnPath("pocketsphinx_batch") && (!isOnPath("apt-get") || existsSync("/usr/share/pocketsphinx/model/en-us")),
  apt: ["pocketsphinx", "pocketsphinx-en-us"],
  brew: [],
};

export const postgres = {
  name: "PostgreSQL",
  isPresent: () => findPostgres() !== undefined,
  apt: ["postgresql"],
  // Debian would otherwise make a database of its own, and run it from now on.
  aptSettings: { "/etc/postgresql-common/createcluster.d/fredica-set-up.conf": "create_main_cluster = false" },
  brew: ["postgresql@17"],
};

const pgbouncer = {
  name: "PgBouncer",
  isPresent: () => findPgbouncer() !== undefined,
  apt: ["pgbouncer"],
  brew: ["pgbouncer"],
};

// redis-tools has the server's program, and redis-server adds only a system service.
const redis = {
  name: "Redis",
  isPresent: () => findRedis() !== undefined,
  apt: ["redis-tools"],
  brew: ["redis"],
};

const chromium = {
  name: "Chromium or Chrome",
  isPresent: () => findChromium() !== undefined,
  apt: ["chromium"],
  brew: ["google-chrome"],
  note: "On Ubuntu that package only starts a snap. Without snaps, install Google Chrome or set CHROMIUM_PATH.",
};

/** What the video pipeline can use besides ffmpeg. It does what it can without any of them. */
export function helpfulPrograms({ downloads }) {
  return [downloads && ytDlp, tesseract, process.env.FREDICA_TRANSCRIBER === "pocketsphinx" && pocketsphinx].filter(
    Boolean,
  );
}

export const testPrograms = [
  postgres,
  pgbouncer,
  redis,
  chromium,
  ffmpeg,
  ytDlp,
  { name: "flite", isPresent: () => isOnPath("flite"), apt: ["flite"], brew: ["flite"] },
  tesseract,
  pocketsphinx,
  {
    name: "the fonts that the tests draw with",
    isPresent: () =>
      (isOnPath("apt-get") ? ["DejaVu Sans", "WenQuanYi Micro Hei"] : [":lang=zh-cn"]).every((font) =>
        outputOf("fc-list", [font]),
      ),
    apt: ["fontconfig", "fonts-dejavu-core", "fonts-wqy-microhei"],
    brew: ["fontconfig"],
  },
];
