import { join } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { InferenceSession, Tensor } from "onnxruntime-node";
import { WINDOW_SAMPLES } from "../sound";
import { decoderGraph, encoderGraph } from "./graphs";
import { withWeights } from "./safetensors";
import type { Settings } from "./settings";

export interface Prediction {
  logits: Float32Array;
  /** For each alignment head, its attention to each frame of the window. */
  attention: Float32Array;
}

/** Predicts the token after `tokens`. Those before `from` must be as they were in the calls before. */
export type Predict = (tokens: readonly number[], from: number) => Promise<Prediction>;

/** Takes up to 30 seconds of sound. One window is in use at a time. */
export type Listen = (samples: Float32Array, signal: AbortSignal) => Promise<Predict>;

/** Turns the published weights into two 8-bit ONNX models, and loads those. */
export function loadNetwork(folder: string, settings: Settings, threads: number): Promise<Listen> {
  return withWeights(join(folder, "model.safetensors"), async (read) => {
    const options = {
      intraOpNumThreads: threads,
      logSeverityLevel: 3,
    } as const;
    const encoder = await InferenceSession.create(encoderGraph(settings, read), options);
    const decoder = await InferenceSession.create(decoderGraph(settings, read), options);
    const step = stepper(decoder, settings, read("decoder.embed_tokens.weight").values);
    return async (samples, signal) => {
      const window = new Float32Array(WINDOW_SAMPLES);
      window.set(samples);
      const sound = await encoder.run({ samples: new Tensor(window) });
      return async (tokens, from) => {
        // The runtime never yields, so this is where an order to stop gets in.
        await nextTurn();
        signal.throwIfAborted();
        return step(sound, tokens.slice(from), from);
      };
    };
  });
}

function stepper(decoder: InferenceSession, settings: Settings, vocabulary: Float32Array) {
  const width = settings.d_model;
  const names = decoder.outputNames.filter((name) => /^(keys|values)\./.test(name));
  const past = new Map(names.map((name) => [name, new Float32Array(settings.max_target_positions * width)]));
  return async (sound: Record<string, Tensor>, tokens: number[], from: number): Promise<Prediction> => {
    const total = from + tokens.length;
    const embeddings = new Float32Array(tokens.length * width);
    const mask = new Float32Array(tokens.length * total);
    for (const [row, token] of tokens.entries()) {
      embeddings.set(vocabulary.subarray(token * width, (token + 1) * width), row * width);
      mask.fill(-Infinity, row * total + from + row + 1, (row + 1) * total);
    }
    const inputs: Record<string, Tensor> = {
      ...sound,
      embeddings: new Tensor(embeddings, [tokens.length, width]),
      positions: new Tensor(Int32Array.from(tokens, (_, row) => from + row)),
      mask: new Tensor(mask, [tokens.length, total]),
    };
    for (const [name, rows] of past) inputs[`past_${name}`] = new Tensor(rows.subarray(0, from * width), [from, width]);
    const outputs = await decoder.run(inputs);
    const floats = (name: string) => outputs[name]?.data as Float32Array;
    for (const [name, rows] of past) rows.set(floats(name), from * width);
    return { logits: floats("logits"), attention: floats("attention") };
  };
}
