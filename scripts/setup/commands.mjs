import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { constants } from "node:os";
import { delimiter, join } from "node:path";
import { manifestOf, root } from "./workspace.mjs";

/** Set-up speaks on stderr only, so that stdout holds nothing but what was asked for. */
export function say(message) {
  process.stderr.write(`[set-up] ${message}\n`);
}

export function giveUp(message) {
  say(message);
  process.exit(1);
}

export function findOnPath(command) {
  const file = process.platform === "win32" ? `${command}.exe` : command;
  const folders = (process.env.PATH ?? "").split(delimiter);
  return folders.map((folder) => join(folder, file)).find((path) => existsSync(path));
}

export const isOnPath = (command) => findOnPath(command) !== undefined;

/** What a command prints, or undefined if it is missing or fails. */
export function outputOf(command, args, options) {
  const { status, stdout } = spawnSync(command, args, { encoding: "utf8", ...options });
  return status === 0 ? stdout : undefined;
}

/** Runs a set-up step, and gives whether it worked. A quiet step's output is shown only if it fails. */
export function attempt(command, args, { quiet = false, ...options } = {}) {
  const stdio = quiet ? "pipe" : ["ignore", 2, 2];
  const { status, signal, error, stdout, stderr } = spawnSync(command, args, {
    cwd: root,
    stdio,
    maxBuffer: Number.POSITIVE_INFINITY,
    ...options,
  });
  if (error) say(`Cannot run ${command}: ${error.message}`);
  else if (signal) giveUp(`${command} was stopped by ${signal}.`);
  else if (quiet && status !== 0) process.stderr.write(Buffer.concat([stdout, stderr]));
  return status === 0;
}

/** Runs the version of pnpm that package.json pins, whether or not the machine has one. */
export function pnpm(args, options) {
  const { packageManager } = manifestOf(root);
  // `npm start --silent` would otherwise hide why a step failed.
  const env = { ...process.env, npm_config_loglevel: undefined };
  // On Windows npx is a .cmd file, which only a shell can start.
  return attempt("npx", ["--yes", packageManager, ...args], { env, shell: process.platform === "win32", ...options });
}

/** Runs a Node program in the workspace's root, and exits with its code if it fails. */
export function runNode(...args) {
  const { status, signal } = spawnSync(process.execPath, args, { cwd: root, stdio: "inherit" });
  if (status !== 0) process.exit(status ?? 128 + (constants.signals[signal] ?? 0));
}

/** The same for several programs at once. All of them run to their end, so that one run shows every failure. */
export async function runNodeTogether(...programs) {
  const ends = programs.map((args) => once(spawn(process.execPath, args, { cwd: root, stdio: "inherit" }), "exit"));
  if ((await Promise.all(ends)).some(([status]) => status !== 0)) process.exit(1);
}
