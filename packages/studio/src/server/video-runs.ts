import type { EngineApi, Page, RunSummary } from "@fredica/core";
import { isPipeline } from "../video";

const PAGE_SIZE = 1000;

/** A first run, and all those that went on from it. Newest first. */
export type VideoRuns = [RunSummary, ...RunSummary[]];

/** The runs of each video, with the video that was added last first. Runs from before `since` are left out. */
export async function listVideoRuns(engine: EngineApi, since = 0): Promise<VideoRuns[]> {
  const runs: RunSummary[] = [];
  for await (const definition of everyItem((cursor) => engine.definitions.list({ cursor, limit: PAGE_SIZE }))) {
    if (!isPipeline(definition)) continue;
    const query = { workflow_def_id: definition.id, limit: PAGE_SIZE };
    for await (const run of everyItem((cursor) => engine.runs.list({ ...query, cursor }))) {
      if (run.created_at < since) break;
      if (!run.dry_run) runs.push(run);
    }
  }
  const videos: VideoRuns[] = [];
  const videoOf = new Map<string | null, VideoRuns>();
  // Ids sort by age.
  for (const run of runs.sort((a, b) => (a.id < b.id ? -1 : 1))) {
    const known = videoOf.get(run.from_run_id);
    const video = known ?? [run];
    if (known) known.unshift(run);
    else videos.push(video);
    videoOf.set(run.id, video);
  }
  return videos.reverse();
}

/** The runs of the video that one run belongs to. */
export async function findVideoRuns(engine: EngineApi, runId: string): Promise<VideoRuns> {
  const asked = await engine.runs.summary(runId);
  let first = asked;
  while (first.from_run_id !== null) {
    const earlier = await engine.runs.summary(first.from_run_id).catch(ignoreDeleted);
    if (!earlier) break;
    first = earlier;
  }
  const videos = await listVideoRuns(engine, first.created_at);
  return videos.find((runs) => runs.some(({ id }) => id === runId)) ?? [asked];
}

export function ignoreDeleted(error: { code?: string }): undefined {
  if (error.code !== "run_not_found") throw error;
}

async function* everyItem<Item>(load: (cursor: string | null) => Promise<Page<Item>>): AsyncGenerator<Item> {
  let cursor: string | null = null;
  do {
    const page: Page<Item> = await load(cursor);
    yield* page.items;
    cursor = page.next_cursor;
  } while (cursor !== null);
}
