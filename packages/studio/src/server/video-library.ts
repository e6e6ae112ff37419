import { type EngineApi, FredicaError, hasEnded, type RunSummary } from "@fredica/core";
import { LRUCache } from "lru-cache";
import type { BriefResult, Video, VideoList, VideoOrder, VideoSummary } from "../video";
import { readResult, type StoredResult } from "./read-result";
import { Refusal } from "./refusal";
import { findVideoRuns, ignoreDeleted, listVideoRuns, type VideoRuns } from "./video-runs";

const LINES_IN_CACHE = 200_000;
const LINES_FOR_THE_REST = 100;
const BRIEFS_IN_CACHE = 20_000;

const titles = new Intl.Collator(undefined, { numeric: true });
const COMPARISONS: Partial<Record<VideoOrder, (a: VideoSummary, b: VideoSummary) => number>> = {
  title: (a, b) => titles.compare(a.title, b.title),
  longest: (a, b) => (b.duration_sec ?? 0) - (a.duration_sec ?? 0),
};

interface StoredBrief extends Pick<StoredResult, "sources"> {
  brief: BriefResult;
}

/** The runs of the video pipeline and of its forks, as videos. It stores nothing of its own. */
export class VideoLibrary {
  /** A player asks for many ranges, and each needs the file's path. */
  private readonly results = new LRUCache<string, StoredResult>({
    maxSize: LINES_IN_CACHE,
    sizeCalculation: ({ result }) => result.segments.length + LINES_FOR_THE_REST,
  });
  /** A search reads every video. */
  private readonly briefs = new LRUCache<string, StoredBrief>({ max: BRIEFS_IN_CACHE });

  constructor(private readonly engine: EngineApi) {}

  /** Those whose title and summary have each word of `search`. */
  async list({ limit, search, order }: { limit: number; search: string; order: VideoOrder }): Promise<VideoList> {
    const videos = await listVideoRuns(this.engine);
    if (order === "oldest") videos.reverse();
    const words = search.toLowerCase().split(/\s+/);
    const compare = COMPARISONS[order];
    const found: VideoSummary[] = [];
    for (const runs of videos) {
      if (!compare && found.length > limit) break;
      const { brief } = (await this.readBrief(shownOf(runs)).catch(ignoreDeleted)) ?? {};
      const text = `${brief?.title} ${brief?.summary ?? ""}`.toLowerCase();
      if (brief && words.every((word) => text.includes(word))) found.push({ ...brief, ...factsOf(runs) });
    }
    if (compare) found.sort(compare);
    return { items: found.slice(0, limit), has_more: found.length > limit };
  }

  /** By the id of any of its runs. */
  async get(runId: string): Promise<Video> {
    const runs = await findVideoRuns(this.engine, runId);
    return { ...(await this.read(shownOf(runs))).result, ...factsOf(runs), runs };
  }

  async pathOf(runId: string, kind: string): Promise<string> {
    const path = (await this.read(await this.engine.runs.summary(runId))).paths.get(kind);
    if (!path) throw new Refusal(404, "file_not_found", "The run has made no such file.");
    return path;
  }

  /** Deletes a video's runs. Gives those of its sources that no other video has. */
  async delete(runId: string): Promise<string[]> {
    const runs = await findVideoRuns(this.engine, runId);
    if (!runs.every(({ status }) => hasEnded(status))) {
      throw new FredicaError("run_not_ended", "The video is being worked on. Wait for its run to end, or cancel it.");
    }
    const sources = new Set<string>();
    for (const run of runs) for (const source of (await this.readBrief(run)).sources) sources.add(source);
    for (const { id } of runs) await this.engine.runs.delete(id);
    for (const run of (await listVideoRuns(this.engine)).flat())
      for (const source of (await this.readBrief(run).catch(ignoreDeleted))?.sources ?? []) sources.delete(source);
    return [...sources];
  }

  private async read(run: RunSummary): Promise<StoredResult> {
    const read = this.results.get(keyOf(run)) ?? readResult(await this.engine.runs.get(run.id));
    this.results.set(keyOf(run), read);
    return read;
  }

  private async readBrief(run: RunSummary): Promise<StoredBrief> {
    const known = this.briefs.get(keyOf(run));
    if (known) return known;
    const { result, sources } = await this.read(run);
    const { title, duration_sec, has_picture, summary, files } = result;
    const read = { brief: { title, duration_sec, has_picture, summary, files }, sources };
    this.briefs.set(keyOf(run), read);
    return read;
  }
}

const keyOf = ({ id, status, done_nodes }: RunSummary): string => `${id} ${status} ${done_nodes}`;

/** A result stays until a later run has made a whole new one. */
function shownOf(runs: VideoRuns): RunSummary {
  return runs.find(({ status, target_node_id }) => status === "completed" && target_node_id === null) ?? runs[0];
}

function factsOf(runs: VideoRuns): Omit<VideoSummary, keyof BriefResult> {
  const { id, created_at } = runs.at(-1) as RunSummary;
  return { id, added_at: created_at, run: runs[0], result_run_id: shownOf(runs).id };
}
