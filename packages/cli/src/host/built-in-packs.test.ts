import { expect, it } from "vitest";
import { oneTask } from "../../test/command";
import { isPipelineStep } from "./built-in-packs";
import { withScratchEngine } from "./scratch-engine";

it("opens public hosts to the backbone of the pipeline and its forks, and to nothing that a user wrote", () =>
  withScratchEngine({ folder: process.cwd(), config: null, paths: [], hosts: [] }, async (engine) => {
    const fork = await engine.definitions.fork("sys_video_pipeline");
    const own = await engine.definitions.create(oneTask("TRANSCRIBER_INFO", {}));
    const isOpen = async (workflow_def_id, nodeId) => {
      const { id } = await engine.runs.start({ workflow_def_id, inputs: { source: "none.mkv" }, dry_run: true });
      return isPipelineStep({ nodeId, definitions: () => engine.runs.definitions(id) });
    };
    expect(await isOpen("sys_video_pipeline", "download_link")).toBe(true);
    expect(await isOpen(fork.id, "download_link")).toBe(true);
    expect(await isOpen(fork.id, "ai_analysis.download_link")).toBe(false);
    expect(await isOpen(own.id, "download_link")).toBe(false);
  }));
