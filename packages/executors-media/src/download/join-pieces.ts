import { writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import type { TaskContext } from "@fredica/core";
import { JOINING_GUARD } from "../ffmpeg/input-formats";
import type { Media } from "../ffmpeg/probe";
import { programFailed, runProgram } from "../programs/run-program";
import type { Toolbox } from "../toolbox";

/** Gives the one video that a download's files make. `name` stands for them in messages. */
export async function joinPieces(
  tools: Toolbox,
  paths: readonly string[],
  name: string,
  task: TaskContext,
): Promise<Media> {
  // Probing refuses a piece that is a playlist, which joining would follow.
  const pieces: Media[] = [];
  for (const path of paths) pieces.push(await tools.probe(path, task, name));
  const [first, second] = pieces as [Media, Media?];
  if (!second) return first;
  const scratch = dirname(first.path);
  await writeFile(join(scratch, "pieces"), paths.map((path) => `file ${basename(path)}\n`).join(""));
  const args = ["-nostdin", "-v", "error", ...JOINING_GUARD, "-i", "pieces", "-c", "copy", "-f", "matroska", "joined"];
  const { ok, stderr } = await runProgram(tools.ffmpeg, args, { signal: task.signal, scratch });
  if (!ok) throw programFailed(tools.ffmpeg, stderr[0]);
  return tools.probe(join(scratch, "joined"), task, name);
}
