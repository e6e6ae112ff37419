// What every benchmark shares. Each measurement is a process of its own, which prints one line of JSON.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const range = (length) => Array.from({ length }, (_, index) => index);
export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
export const inBench = (path) => fileURLToPath(new URL(path, import.meta.url));
export const figure = (value) => Number(value.toPrecision(3)).toLocaleString("en-US", { maximumFractionDigits: 4 });

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "fredica-bench-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export function answer(figures) {
  writeSync(1, `${JSON.stringify(figures)}\n`);
  process.exit(0);
}

export function measure(script, ...args) {
  const env = { ...process.env, DO_NOT_TRACK: "1", LANGSMITH_TRACING: "false" };
  // Only the growth scenarios collect garbage by hand, and the flag slows a process down.
  const flags = script.startsWith("growth/") ? ["--expose-gc"] : [];
  const command = [...flags, inBench(script), ...args.map(String)];
  const output = execFileSync(process.execPath, command, {
    env,
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
  });
  return JSON.parse(output.trim().split("\n").at(-1));
}

export function printTable(header, rows) {
  const line = (cells) => `| ${cells.join(" | ")} |`;
  console.log(["", line(header), line(header.map(() => "---")), ...rows.map(line), ""].join("\n"));
}
