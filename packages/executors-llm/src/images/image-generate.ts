import { createHash } from "node:crypto";
import { writeFile } from "node:fs/promises";
import { text } from "node:stream/consumers";
import { defineExecutor, type JsonObject } from "@fredica/core";
import { isObject } from "@fredica/core/internal";
import * as z from "zod";
import { failure } from "../failure";
import type { Host } from "../host";
import type { Model } from "../models/model";
import { modelId, type Needs } from "../models/model-catalog";
import { ServiceClient } from "../service/service-client";
import { badResponse, parseMessage } from "../service/service-error";
import { recordUsage } from "../service/usage";
import { IMAGE_EXTENSIONS, imageFile, imageTypeOf, requireRoots } from "./image-files";

const EXTRA_FIELDS = ["background", "negative_prompt", "output_compression", "output_format", "seed", "style"];

const input = z.strictObject({
  model_id: modelId,
  prompt: z.string().regex(/\S/, "The prompt is empty").describe("What to draw"),
  size: z.string().nullish().describe('Such as "1024x1024"'),
  quality: z.string().nullish().describe('In the model\'s own terms, such as "high"'),
  output_path: z.string().nullish().describe("Default: a new name in images/, in the first root"),
  overwrite: z.boolean().nullish().describe("Also replace a file that no task wrote"),
  extra_body: z.record(z.string(), z.unknown()).nullish().describe("More request fields, such as background"),
});

const output = z.object({
  image: imageFile.describe("The saved image, as LLM_CALL's images takes it"),
  revised_prompt: z.string().optional().describe("The prompt that was drawn, if the service rewrote it"),
});

const picture = z.object({
  b64_json: z.string().nullish(),
  url: z
    .url({ protocol: /^(https?|data)$/ })
    .or(z.literal(""))
    .nullish(),
  revised_prompt: z.string().nullish(),
});

const generated = z.object({ data: z.array(picture), usage: z.unknown().optional() });

function needsOf(extraBody: unknown): Needs {
  const given = isObject(extraBody) ? Object.keys(extraBody) : [];
  return { kind: "image", extraFields: { given, allowed: EXTRA_FIELDS } };
}

function requestBody({ prompt, size, quality, extra_body }: z.infer<typeof input>, model: Model): object {
  // DALL·E gives short-lived links unless asked, and GPT image models refuse the field.
  const format: JsonObject = model.model.startsWith("dall-e") ? { response_format: "b64_json" } : {};
  const chosen = { ...(size && { size }), ...(quality && { quality }) };
  return { ...format, ...model.extra_body, ...extra_body, ...chosen, model: model.model, prompt };
}

export function imageGenerate(host: Host) {
  return defineExecutor({
    type: "IMAGE_GENERATE",
    title: "Generate image",
    category: "AI",
    icon: "image",
    description: "Draws an image from a prompt, and saves it",
    effects: "once",
    input,
    output,
    validate: (template) =>
      isObject(template) ? host.models.check(template.model_id, needsOf(template.extra_body)) : [],
    async run(payload, task) {
      const model = await host.models.require(payload.model_id, needsOf(payload.extra_body), task);
      const roots = requireRoots(host.roots);
      const writing = { overwrite: payload.overwrite ?? false, signal: task.signal };
      const name = createHash("sha256").update(task.idempotencyKey).digest("hex").slice(0, 24);
      const pathFor = (extension: string) => payload.output_path || `images/${name}.${extension}`;
      await roots.writable(pathFor("png"), writing);

      const client = new ServiceClient(model, host.service, task.signal);
      const body = await client.post("/images/generations", requestBody(payload, model), (reply) => text(reply.body));
      const { data: reply } = generated.safeParse(parseMessage(body, model));
      if (!reply) throw badResponse(body, model);
      recordUsage(reply.usage, task);
      const { b64_json, url, revised_prompt } = reply.data[0] ?? {};
      const content = b64_json ? Buffer.from(b64_json, "base64") : url && (await client.download(new URL(url)));
      if (!content) throw failure("llm_empty", `Model "${model.id}" gave no image.`);
      task.recordUsage({ images: 1 });
      const mime_type = imageTypeOf(content);
      if (!mime_type) throw failure("llm_invalid_answer", `Model "${model.id}" gave a file that is not an image.`);

      const path = await roots.write(pathFor(IMAGE_EXTENSIONS[mime_type]), writing, (draft) =>
        writeFile(draft, content),
      );
      return {
        image: { path, mime_type, bytes: content.length },
        ...(revised_prompt && { revised_prompt: task.mask(revised_prompt) }),
      };
    },
  });
}
