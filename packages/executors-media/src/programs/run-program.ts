import { type ChildProcess, spawn } from "node:child_process";
import { basename } from "node:path";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { TaskError } from "@fredica/core";
import { permanentFailure } from "@fredica/core/internal";
import { brief } from "../one-line";
import type { Program } from "./program";
import { watchGroup } from "./watchdog";

const KEPT_LINES = 50;

export interface RunOptions {
  signal: AbortSignal;
  /** The program's working folder. */
  scratch?: string;
  env?: NodeJS.ProcessEnv;
  /** Reads the standard output to its end. If it fails, the program is ended. */
  read?(stdout: Readable): Promise<unknown>;
  /** If it throws, the program is ended. */
  onStderr?(line: string): void;
}

export interface Exit {
  ok: boolean;
  /** Its last lines. */
  stderr: string[];
}

/** Runs a program with no shell, and settles only once it and all that it started have ended. */
export async function runProgram(program: Program, args: readonly string[], options: RunOptions): Promise<Exit> {
  const { signal, scratch, env, read, onStderr } = options;
  signal.throwIfAborted();
  const watchdog = watchGroup();
  try {
    // A process group of its own lets one signal reach a wrapper script's children too.
    const detached = process.platform !== "win32";
    const child = spawn(program.command, args, { cwd: scratch, env, detached, stdio: ["ignore", "pipe", "pipe"] });
    if (child.pid === undefined) throw cannotStart(program, await new Promise((got) => child.once("error", got)));
    watchdog.watch(child.pid);
    const end = () => endGroup(child);
    signal.addEventListener("abort", end);
    child.once("exit", end);
    const closed = new Promise((resolve) => child.once("close", resolve));

    const stderr: string[] = [];
    let objection: unknown;
    createInterface({ input: child.stderr }).on("line", (line) => {
      try {
        onStderr?.(line);
      } catch (error) {
        objection ??= error;
        end();
      }
      if (stderr.push(line) > KEPT_LINES) stderr.shift();
    });
    try {
      await read?.(child.stdout);
    } catch (error) {
      end();
      throw error;
    } finally {
      child.stdout.resume();
      await closed;
      signal.removeEventListener("abort", end);
      signal.throwIfAborted();
    }
    if (objection) throw objection;
    const name = basename(program.command);
    // Not every program exits with a failure when its last write does not fit.
    if (stderr.some((line) => /No space left on device|Disk quota exceeded/.test(line))) {
      throw new TaskError("disk_full", `The disk is full, so ${name} could not finish writing.`);
    }
    if (child.signalCode) throw new TaskError("program_failed", `${name} was ended by ${child.signalCode}.`);
    return { ok: child.exitCode === 0, stderr };
  } finally {
    watchdog.dismiss();
  }
}

/** For `read`: calls `onLine` with each line. */
export function eachLine(onLine: (line: string) => void): (stdout: Readable) => Promise<void> {
  return async (input) => {
    for await (const line of createInterface({ input })) onLine(line);
  };
}

export function programFailed(program: Program, reason: string | undefined): TaskError {
  return new TaskError(
    "program_failed",
    `${basename(program.command)} failed: ${brief(reason ?? "it gave no reason")}`,
  );
}

function cannotStart({ command, install }: Program, error: NodeJS.ErrnoException): TaskError {
  return error.code === "ENOENT"
    ? permanentFailure("program_missing", `${command} was not found. Install it with ${install}.`)
    : new TaskError("program_failed", `${command} could not be started (${error.code}).`);
}

function endGroup(child: ChildProcess): void {
  try {
    process.kill(-Number(child.pid), "SIGKILL");
  } catch {
    // The group is empty already, or the system has no groups.
    child.kill("SIGKILL");
  }
}
