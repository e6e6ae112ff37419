import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const WIDTH = 16;
const TOKENS = [
  "Ġhello",
  "<|endoftext|>",
  "<|start|>",
  "<|en|>",
  "<|transcribe|>",
  "<|prev|>",
  "<|nospeech|>",
  "<|notimestamps|>",
];

/** Writes a Whisper of one layer that says " hello" once, whatever it hears. It is real enough for the runtime. */
export function writeMadeUpModel(folder) {
  const tensors = {};
  const add = (name, shape, valueAt = (_index) => 0) => {
    tensors[`model.${name}`] = {
      shape,
      values: Float32Array.from({ length: shape.reduce((a, b) => a * b) }, (_, at) => valueAt(at)),
    };
  };
  const layer = (name, ...shape) => {
    add(`${name}.weight`, shape, () => (shape.length === 1 ? 1 : 0));
    add(`${name}.bias`, [shape[0]]);
  };
  layer("encoder.conv1", WIDTH, 80, 3);
  layer("encoder.conv2", WIDTH, WIDTH, 3);
  for (const [side, attentions] of Object.entries({ encoder: ["self_attn"], decoder: ["self_attn", "encoder_attn"] })) {
    const first = `${side}.layers.0`;
    for (const attention of attentions) {
      for (const part of ["q", "k", "v", "out"]) layer(`${first}.${attention}.${part}_proj`, WIDTH, WIDTH);
      layer(`${first}.${attention}_layer_norm`, WIDTH);
    }
    for (const part of ["fc1", "fc2"]) layer(`${first}.${part}`, WIDTH, WIDTH);
    for (const norm of [`${first}.final_layer_norm`, `${side}.layer_norm`]) layer(norm, WIDTH);
  }
  add("encoder.embed_positions.weight", [1500, WIDTH]);
  // A token is a direction, and each position points at the token that is to follow: the word after the four of the prompt.
  const placeOf = (index) => [Math.floor(index / WIDTH), index % WIDTH];
  add("decoder.embed_tokens.weight", [TOKENS.length, WIDTH], (index) =>
    placeOf(index)[0] === placeOf(index)[1] ? 1 : 0,
  );
  add("decoder.embed_positions.weight", [16, WIDTH], (index) =>
    placeOf(index)[1] === (placeOf(index)[0] === 3 ? 0 : 1) ? 10 : 0,
  );

  let offset = 0;
  const entries = Object.entries(tensors).map(([name, { shape, values }]) => {
    offset += values.byteLength;
    return [name, { dtype: "F32", shape, data_offsets: [offset - values.byteLength, offset] }];
  });
  const header = Buffer.from(JSON.stringify(Object.fromEntries(entries)));
  const parts = [BigUint64Array.of(BigInt(header.length)), ...Object.values(tensors).map(({ values }) => values)];
  mkdirSync(folder, { recursive: true });
  writeFileSync(
    join(folder, "model.safetensors"),
    Buffer.concat(parts.map(({ buffer }) => Buffer.from(buffer)).toSpliced(1, 0, header)),
  );

  const write = (name, value) => writeFileSync(join(folder, name), JSON.stringify(value));
  const sizes = { encoder_layers: 1, decoder_layers: 1, encoder_attention_heads: 2, decoder_attention_heads: 2 };
  write("config.json", { ...sizes, d_model: WIDTH, num_mel_bins: 80, max_target_positions: 16 });
  write("generation_config.json", {
    alignment_heads: [[0, 1]],
    eos_token_id: 1,
    decoder_start_token_id: 2,
    lang_to_id: { "<|en|>": 3 },
    task_to_id: { transcribe: 4 },
    prev_sot_token_id: 5,
    no_timestamps_token_id: 7,
  });
  const vocab = Object.fromEntries(TOKENS.map((token, id) => [token, id]));
  const bytes = { type: "ByteLevel" };
  write("tokenizer.json", {
    model: { type: "BPE", vocab, merges: [] },
    added_tokens: [],
    normalizer: null,
    post_processor: null,
    pre_tokenizer: bytes,
    decoder: bytes,
  });
  return folder;
}
