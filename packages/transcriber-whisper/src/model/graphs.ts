import { Layers } from "./layers";
import { logMel } from "./log-mel";
import { OnnxGraph } from "./onnx-graph";
import type { ReadWeight } from "./safetensors";
import type { Settings } from "./settings";

/** The orders of [row, head, element] in which attention takes its keys, and its queries and values. */
const AS_KEYS = [1, 2, 0];
const BY_HEAD = [1, 0, 2];

/** From `samples` to what each layer of the decoder attends to: `sound_keys.N` and `sound_values.N`. */
export function encoderGraph(settings: Settings, read: ReadWeight): Uint8Array {
  const graph = new OnnxGraph();
  const layers = new Layers(graph, read);
  const convolve = (name: string, input: string, stride: number): string => {
    const inputs = [input, layers.weight(`encoder.${name}.weight`), layers.weight(`encoder.${name}.bias`)];
    return graph.op("com.microsoft:Gelu", [graph.op("Conv", inputs, { pads: [1, 1], strides: [stride] })]);
  };
  const features = convolve(
    "conv2",
    convolve("conv1", logMel(graph, graph.input("samples"), settings.num_mel_bins), 1),
    2,
  );
  const frames = graph.op("Transpose", [features], { perm: [0, 2, 1] });
  let rows = graph.op("Add", [frames, layers.weight("encoder.embed_positions.weight")]);
  for (let index = 0; index < settings.encoder_layers; index++) {
    const layer = `encoder.layers.${index}`;
    const normal = layers.norm(`${layer}.self_attn_layer_norm`, rows);
    const inputs = [
      layers.linear(`${layer}.self_attn.q_proj`, normal),
      ...layers.keysAndValues(`${layer}.self_attn`, normal),
    ];
    const mixed = graph.op("com.microsoft:MultiHeadAttention", inputs, { num_heads: settings.encoder_attention_heads });
    rows = layers.feedForward(layer, graph.op("Add", [rows, layers.linear(`${layer}.self_attn.out_proj`, mixed)]));
  }
  const sound = layers.norm("encoder.layer_norm", rows);
  for (let index = 0; index < settings.decoder_layers; index++) {
    const [keys, values] = layers.keysAndValues(`decoder.layers.${index}.encoder_attn`, sound);
    graph.output(`sound_keys.${index}`, splitHeads(graph, settings, keys, AS_KEYS));
    graph.output(`sound_values.${index}`, splitHeads(graph, settings, values, BY_HEAD));
  }
  return graph.toBytes();
}

/**
 * Takes the `embeddings` of new tokens, a `mask` that hides later tokens from each, the encoder's outputs, and the
 * `past_keys.N` and `past_values.N` of earlier tokens. Gives the new tokens' `keys.N` and `values.N`, and for the last of
 * them the `logits` of the next and the `attention` of each alignment head to each frame.
 */
export function decoderGraph(settings: Settings, read: ReadWeight): Uint8Array {
  const graph = new OnnxGraph();
  const layers = new Layers(graph, read);
  const scale = graph.scalar((settings.d_model / settings.decoder_attention_heads) ** -0.5);
  const last = graph.integers(-1);
  const scoresOf = (attention: string, normal: string, keys: string): string => {
    const queries = graph.op("Mul", [layers.linear(`${attention}.q_proj`, normal), scale]);
    return graph.op("MatMul", [splitHeads(graph, settings, queries, BY_HEAD), keys]);
  };
  const mix = (attention: string, shares: string, values: string): string => {
    const byRow = graph.op("Transpose", [graph.op("MatMul", [shares, values])], { perm: BY_HEAD });
    return layers.linear(`${attention}.out_proj`, graph.op("Reshape", [byRow, graph.integers(-1, settings.d_model)]));
  };
  const withPast = (name: string, rows: string): string => {
    graph.output(name, rows);
    return graph.op("Concat", [graph.input(`past_${name}`), rows], { axis: 0 });
  };

  const positions = [layers.weight("decoder.embed_positions.weight"), graph.input("positions", "Int32Array")];
  let rows = graph.op("Add", [graph.input("embeddings"), graph.op("Gather", positions)]);
  const mask = graph.input("mask");
  const aligned: string[] = [];
  for (let index = 0; index < settings.decoder_layers; index++) {
    const layer = `decoder.layers.${index}`;
    const [toText, toSound] = [`${layer}.self_attn`, `${layer}.encoder_attn`];
    const normal = layers.norm(`${toText}_layer_norm`, rows);
    const [newKeys, newValues] = layers.keysAndValues(toText, normal);
    const keys = splitHeads(graph, settings, withPast(`keys.${index}`, newKeys), AS_KEYS);
    const values = splitHeads(graph, settings, withPast(`values.${index}`, newValues), BY_HEAD);
    const textShares = graph.op("Softmax", [graph.op("Add", [scoresOf(toText, normal, keys), mask])]);
    rows = graph.op("Add", [rows, mix(toText, textShares, values)]);

    const soundScores = scoresOf(
      toSound,
      layers.norm(`${toSound}_layer_norm`, rows),
      graph.input(`sound_keys.${index}`),
    );
    const soundShares = graph.op("Softmax", [soundScores]);
    rows = graph.op("Add", [rows, mix(toSound, soundShares, graph.input(`sound_values.${index}`))]);
    rows = layers.feedForward(layer, rows);

    const heads = settings.alignment_heads.flatMap(([inLayer, head]) => (inLayer === index ? head : []));
    if (heads.length > 0) aligned.push(graph.op("Gather", [soundShares, graph.integers(...heads)]));
  }
  graph.output("attention", graph.op("Gather", [graph.op("Concat", aligned, { axis: 0 }), last], { axis: 1 }));
  const final = layers.norm("decoder.layer_norm", graph.op("Gather", [rows, last]));
  graph.output("logits", layers.linear("decoder.embed_tokens", final, { hasBias: false }));
  return graph.toBytes();
}

function splitHeads(graph: OnnxGraph, settings: Settings, rows: string, order: number[]): string {
  const heads = settings.decoder_attention_heads;
  const split = graph.op("Reshape", [rows, graph.integers(-1, heads, settings.d_model / heads)]);
  return graph.op("Transpose", [split], { perm: order });
}
