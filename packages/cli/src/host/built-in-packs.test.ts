import { expect, it } from "vitest";
import { oneTask } from "../../test/command";
import { isPipelineStep } from "./built-in-packs";
import { withScratchEngine } from "./scratch-engine";

it("opens public hosts to the built-in steps of the pipeline and its forks, and to nothing that a user wrote", () =>
  withScratchEngine({ folder: process.cwd(), config: null, paths: [], hosts: [] }, async (engine) => {
    const fork = await engine.definitions.fork("sys_video_pipeline");
    const own = await engine.definitions.create(oneTask("TRANSCRIBER_INFO", {}));
    const isOpen = async (workflow_def_id, nodeId) => {
      const { id } = await engine.runs.start({ workflow_def_id, inputs: { source: "none.mkv" }, dry_run: true });
      return isPipelineStep({ nodeId, definitions: () => engine.runs.definitions(id) });
    };
    const changed = async (slot) => {
      const { id, version, nodes } = await engine.definitions.fork("sys_video_pipeline");
      const edited = nodes.map((node) => (node.id === "probe" ? { ...node, ...slot } : node));
      return (await engine.definitions.update({ id, expected_version: version, nodes: edited })).id;
    };
    expect(await isOpen("sys_video_pipeline", "probe.download_link")).toBe(true);
    expect(await isOpen(fork.id, "probe.download_link")).toBe(true);
    expect(await isOpen(await changed({ sub_def_id: own.id }), "probe.download_link")).toBe(false);
    const input_mapping = { source: "%inputs.source%?title=%inputs.title ?? null%" };
    expect(await isOpen(await changed({ input_mapping }), "probe.download_link")).toBe(false);
    expect(await isOpen(fork.id, "ai_analysis.download_link")).toBe(false);
    expect(await isOpen(own.id, "download_link")).toBe(false);
  }));
