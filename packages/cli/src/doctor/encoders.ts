import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { WorkflowEngine } from "@fredica/core";
import { getOwn } from "@fredica/core/internal";
import { withScratchEngine } from "../host/scratch-engine";
import type { Workplace } from "../host/workplace";
import type { Finding } from "./finding";
import { outputOf } from "./programs";

const TASK_TYPE = "TRANSCODE_MP4";

/** Transcodes a tiny clip with each encoder, as a workflow would: ffmpeg also lists those whose hardware is absent. */
export async function checkEncoders(workplace: Workplace, ffmpeg = "ffmpeg"): Promise<Finding[]> {
  const folder = await mkdtemp(join(tmpdir(), "fredica-doctor-"));
  try {
    const clip = ["-v", "error", "-f", "lavfi", "-i", "color=size=320x240:duration=0.2", "-c:v", "mpeg4"];
    await outputOf(ffmpeg, [...clip, join(folder, "clip.mkv")]);
    return await withScratchEngine({ ...workplace, folder }, tryEach);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

async function tryEach(engine: WorkflowEngine): Promise<Finding[]> {
  const { input_schema } = (await engine.taskTypes()).find(({ type }) => type === TASK_TYPE) ?? {};
  const listed = getOwn(getOwn(getOwn(input_schema, "properties"), "hw_accel"), "enum");
  const hardware = (Array.isArray(listed) ? listed : []).map(String).filter((name) => !["auto", "none"].includes(name));
  const nodes = ["none", ...hardware].map((id) => ({
    id,
    type: "TASK" as const,
    task_type: TASK_TYPE,
    payload_tpl: { input_path: "clip.mkv", output_path: `${id}.mp4`, hw_accel: id },
  }));
  const definition = await engine.definitions.create({ name: "Encoders", nodes });
  const { context, error } = await engine.runs.wait((await engine.runs.start({ workflow_def_id: definition.id })).id);

  const software: string | undefined = context.none?.video_encoder;
  const working = hardware.filter((name) => context[name] && context[name].video_encoder !== software);
  const others = hardware.filter((name) => !working.includes(name));
  const absent = others.length > 0 ? `Not usable here: ${others.join(", ")}.` : "";
  return [
    { name: "software encoder", status: software ? "ok" : "failed", detail: software ?? error?.message ?? "" },
    working.length > 0
      ? {
          name: "hardware encoder",
          status: "ok",
          detail: `${working.map((name) => context[name].video_encoder).join(", ")}. ${absent}`,
        }
      : { name: "hardware encoder", status: "missing", detail: absent },
  ];
}
