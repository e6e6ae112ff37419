import type { EngineApi, Page, RunSummary } from "@fredica/core";
import { LRUCache } from "lru-cache";
import { isPipeline, PIPELINE_ID, type Video, type VideoList, type VideoSummary } from "../video";
import { readVideo, type StoredVideo } from "./read-video";
import { Refusal } from "./refusal";

const LINES_IN_CACHE = 200_000;
const LINES_FOR_THE_REST = 100;

/** The runs of the video pipeline and of its forks, as videos. It stores nothing of its own. */
export class VideoLibrary {
  /** A player asks for many ranges, and each needs the file's path. */
  private readonly cache = new LRUCache<string, StoredVideo>({
    maxSize: LINES_IN_CACHE,
    sizeCalculation: ({ video }) => video.segments.length + LINES_FOR_THE_REST,
  });

  constructor(private readonly engine: EngineApi) {}

  /** Newest first. A run that another resumed, or ran again from, is left out. */
  async list(limit: number): Promise<VideoList> {
    const forks = (await this.pipelineIds()).filter((id) => id !== PIPELINE_ID);
    const replaced = new Set<string | null>();
    const latestOf = (id: string): Promise<RunSummary[]> => this.latestRuns(id, limit + 1, replaced);
    // The pipeline comes last, as a fork's run may have gone on from one of its runs.
    const runs = [...(await Promise.all(forks.map(latestOf))).flat(), ...(await latestOf(PIPELINE_ID))];
    const items: VideoSummary[] = [];
    for (const newest of runs.sort((a, b) => b.created_at - a.created_at).slice(0, limit)) {
      const { run, title, duration_sec, has_picture, summary, files } = (await this.read(newest)).video;
      items.push({ run, title, duration_sec, has_picture, summary, files });
    }
    return { items, has_more: runs.length > limit };
  }

  async get(runId: string): Promise<Video> {
    return (await this.read(await this.engine.runs.summary(runId))).video;
  }

  async pathOf(runId: string, kind: string): Promise<string> {
    const path = (await this.read(await this.engine.runs.summary(runId))).paths.get(kind);
    if (!path) throw new Refusal(404, "file_not_found", "The run has made no such file.");
    return path;
  }

  /** Deletes a run and those that it went on from. Gives its sources. */
  async delete(runId: string): Promise<string[]> {
    const newest = await this.engine.runs.summary(runId);
    const { sources } = await this.read(newest);
    // An earlier run would otherwise take its place in the list.
    let run: RunSummary | undefined = newest;
    while (run) {
      await this.engine.runs.delete(run.id);
      this.cache.delete(run.id);
      run = run.from_run_id === null ? undefined : await this.engine.runs.summary(run.from_run_id).catch(ignoreDeleted);
    }
    return sources;
  }

  /** Whether a run that was started at `since` or later has that source. */
  async uses(source: string, since: number): Promise<boolean> {
    for (const workflow_def_id of await this.pipelineIds()) {
      for await (const run of everyItem((cursor) => this.engine.runs.list({ workflow_def_id, cursor }))) {
        if (run.created_at < since) break;
        if ((await this.read(run).catch(ignoreDeleted))?.sources.includes(source)) return true;
      }
    }
    return false;
  }

  private async pipelineIds(): Promise<string[]> {
    const ids: string[] = [];
    for await (const definition of everyItem((cursor) => this.engine.definitions.list({ cursor, limit: 1000 }))) {
      if (isPipeline(definition)) ids.push(definition.id);
    }
    return ids;
  }

  private async latestRuns(
    workflow_def_id: string,
    count: number,
    replaced: Set<string | null>,
  ): Promise<RunSummary[]> {
    const latest: RunSummary[] = [];
    for await (const run of everyItem((cursor) => this.engine.runs.list({ workflow_def_id, cursor }))) {
      if (run.dry_run) continue;
      replaced.add(run.from_run_id);
      if (!replaced.has(run.id) && latest.push(run) >= count) break;
    }
    return latest;
  }

  private async read(run: RunSummary): Promise<StoredVideo> {
    const known = this.cache.get(run.id);
    if (known?.video.run.status === run.status && known.video.run.done_nodes === run.done_nodes) return known;
    const read = readVideo(await this.engine.runs.get(run.id), run);
    this.cache.set(run.id, read);
    return read;
  }
}

function ignoreDeleted(error: { code?: string }): undefined {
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
