import { chromium } from "playwright-core";
import { findChromium } from "../../../scripts/setup/find-programs.mjs";

const OFFLINE_FLAGS = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
  "--no-first-run",
];

function launchOptions() {
  const executablePath = findChromium();
  if (!executablePath) throw new Error("These tests need Chromium. Install it, or set CHROMIUM_PATH.");
  return { executablePath, args: OFFLINE_FLAGS };
}

/** With FIREFOX_PATH, it is that ordinary Firefox, driven over WebDriver BiDi. */
export async function launchBrowser() {
  const executablePath = process.env.FIREFOX_PATH;
  if (!executablePath) return chromium.launch(launchOptions());
  // Newer releases start each context with a command that Firefox ESR 153 does not know.
  const { firefox } = await import("playwright-for-firefox");
  return firefox.launch({ channel: "moz-firefox", executablePath, firefoxUserPrefs: { "ui.prefersReducedMotion": 1 } });
}

/** A browser whose storage is in `folder`, and outlasts it. */
export const launchProfile = (folder) => chromium.launchPersistentContext(folder, launchOptions());

/** Firefox cannot be told to emulate any of these. */
const NO_EMULATION = { reducedMotion: null, colorScheme: null, forcedColors: null, contrast: null };

export function newContext(browser, options = {}) {
  const media = process.env.FIREFOX_PATH ? NO_EMULATION : { reducedMotion: "reduce" };
  return browser.newContext({ viewport: { width: 1360, height: 850 }, ...media, ...options });
}

/** A page in a context of its own, or another tab if `browser` is a context. `page.faults` gathers uncaught errors, React's warnings and blocked content. */
export async function openPage(browser, url, options = {}) {
  const page = await (browser.newContext ? await newContext(browser, options) : browser).newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => {
    const isRefusedRequest = message.text().startsWith("Failed to load resource");
    if (message.type() === "error" && !isRefusedRequest) faults.push(`${message.text()} (${message.location().url})`);
  });
  await page.goto(url);
  return Object.assign(page, { faults });
}
