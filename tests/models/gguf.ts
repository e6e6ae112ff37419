import { open, readFile, rename } from "node:fs/promises";
import { join } from "node:path";

// The format is described in docs/gguf.md of ggml-org/ggml.
const ALIGNMENT = 32;
const [F32, BF16] = [0, 30];
const [NORMAL_TOKEN, CONTROL_TOKEN] = [1, 3];
const NAMES = {
  embed_tokens: "token_embd",
  norm: "output_norm",
  input_layernorm: "attn_norm",
  post_attention_layernorm: "ffn_norm",
  q_proj: "attn_q",
  k_proj: "attn_k",
  v_proj: "attn_v",
  o_proj: "attn_output",
  gate_proj: "ffn_gate",
  up_proj: "ffn_up",
  down_proj: "ffn_down",
};

const bytes = (array) => Buffer.from(array.buffer);
const u32 = (value) => bytes(Uint32Array.of(value));
const u64 = (value) => bytes(BigUint64Array.of(BigInt(value)));
const string = (text) => Buffer.concat([u64(Buffer.byteLength(text)), Buffer.from(text)]);
const padding = (length) => Buffer.alloc(-length & (ALIGNMENT - 1));
/** Each is a type's number, then the value. */
const value = {
  int: (number) => [u32(4), u32(number)],
  float: (number) => [u32(6), bytes(Float32Array.of(number))],
  bool: (flag) => [u32(7), Buffer.of(Number(flag))],
  text: (text) => [u32(8), string(text)],
  ints: (list) => [u32(9), u32(5), u64(list.length), bytes(Int32Array.from(list))],
  texts: (list) => [u32(9), u32(8), u64(list.length), ...list.map(string)],
};

/** Rewrites a SmolLM2 folder from the hub as the GGUF file that llama.cpp loads. The weights stay as they are. */
export async function writeGguf(folder, path) {
  const [config, tokenizer, chat] = await Promise.all(
    ["config", "tokenizer", "tokenizer_config"].map(async (name) =>
      JSON.parse(await readFile(join(folder, `${name}.json`), "utf8")),
    ),
  );
  const source = await open(join(folder, "model.safetensors"));
  const read = async (from, length) => (await source.read(Buffer.alloc(length), 0, length, from)).buffer;
  const dataStart = 8 + Number((await read(0, 8)).readBigUInt64LE());
  const { __metadata__, ...tensors } = JSON.parse(await read(8, dataStart - 8));

  const metadata = Object.entries(metadataOf(config, tokenizer, chat));
  const parts = [Buffer.from("GGUF"), u32(3), u64(Object.keys(tensors).length), u64(metadata.length)];
  for (const [key, typed] of metadata) parts.push(string(key), Buffer.concat(typed));
  let offset = 0;
  for (const [name, { shape }] of Object.entries(tensors)) {
    const layer = name.match(/\d+/)?.[0];
    const isNorm = shape.length === 1;
    parts.push(string(`${layer ? `blk.${layer}.` : ""}${NAMES[name.split(".").at(-2)]}.weight`), u32(shape.length));
    parts.push(...shape.toReversed().map(u64), u32(isNorm ? F32 : BF16), u64(offset));
    // Every size here is a multiple of the alignment.
    offset += isNorm ? shape[0] * 4 : shape[0] * shape[1] * 2;
  }
  const header = Buffer.concat(parts);

  const draft = await open(`${path}.draft`, "w");
  await draft.write(Buffer.concat([header, padding(header.length)]));
  const headSize = config.hidden_size / config.num_attention_heads;
  for (const [name, { shape, data_offsets }] of Object.entries(tensors)) {
    const data = await read(dataStart + data_offsets[0], data_offsets[1] - data_offsets[0]);
    if (shape.length === 1)
      await draft.write(bytes(Uint32Array.from(new Uint16Array(data.buffer), (half) => half << 16)));
    else await draft.write(/[qk]_proj/.test(name) ? interleaved(data, shape, headSize) : data);
  }
  await Promise.all([source.close(), draft.close()]);
  await rename(`${path}.draft`, path);
}

/** Transformers rotates the two halves of a head against each other, and llama.cpp rotates neighbouring rows. */
function interleaved(data, [rows, columns], headSize) {
  const row = (index) => data.subarray(index * columns * 2, (index + 1) * columns * 2);
  const sourceOf = (index, inHead = index % headSize) => index - inHead + (inHead >> 1) + ((inHead % 2) * headSize) / 2;
  return Buffer.concat(Array.from({ length: rows }, (_, index) => row(sourceOf(index))));
}

function metadataOf(config, { model, added_tokens }, { chat_template }) {
  const tokens = Object.keys(model.vocab).sort((a, b) => model.vocab[a] - model.vocab[b]);
  const special = new Set(added_tokens.map(({ id }) => id));
  return {
    "general.architecture": value.text("llama"),
    "llama.block_count": value.int(config.num_hidden_layers),
    "llama.context_length": value.int(config.max_position_embeddings),
    "llama.embedding_length": value.int(config.hidden_size),
    "llama.feed_forward_length": value.int(config.intermediate_size),
    "llama.attention.head_count": value.int(config.num_attention_heads),
    "llama.attention.head_count_kv": value.int(config.num_key_value_heads),
    "llama.attention.layer_norm_rms_epsilon": value.float(config.rms_norm_eps),
    "llama.rope.freq_base": value.float(config.rope_theta),
    "tokenizer.ggml.model": value.text("gpt2"),
    "tokenizer.ggml.pre": value.text("smollm"),
    "tokenizer.ggml.tokens": value.texts(tokens),
    "tokenizer.ggml.token_type": value.ints(tokens.map((_, id) => (special.has(id) ? CONTROL_TOKEN : NORMAL_TOKEN))),
    "tokenizer.ggml.merges": value.texts(model.merges.map((merge) => [merge].flat().join(" "))),
    "tokenizer.ggml.bos_token_id": value.int(config.bos_token_id),
    "tokenizer.ggml.eos_token_id": value.int(config.eos_token_id),
    "tokenizer.ggml.add_bos_token": value.bool(false),
    "tokenizer.chat_template": value.text(chat_template),
  };
}
