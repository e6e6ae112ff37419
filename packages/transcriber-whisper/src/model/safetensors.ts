import { closeSync, openSync, readSync } from "node:fs";

interface Entry {
  dtype: string;
  shape: number[];
  data_offsets: [number, number];
}

export interface Weight {
  shape: number[];
  values: Float32Array;
}

export type ReadWeight = (name: string) => Weight;

const MAX_HEADER_BYTES = 2 ** 24;

/** Lends a reader of a safetensors file. It reads one tensor at a time, so the file is never in memory whole. */
export async function withWeights<Result>(path: string, use: (read: ReadWeight) => Promise<Result>): Promise<Result> {
  const file = openSync(path, "r");
  const bytesAt = (position: number, length: number): ArrayBuffer => {
    const bytes = new Uint8Array(length);
    if (readSync(file, bytes, 0, length, position) < length) throw new Error("model.safetensors is cut short");
    return bytes.buffer;
  };
  try {
    const headerBytes = Number(new DataView(bytesAt(0, 8)).getBigUint64(0, true));
    if (headerBytes > MAX_HEADER_BYTES) throw new Error("model.safetensors is not a safetensors file");
    const entries: Record<string, Entry> = JSON.parse(new TextDecoder().decode(bytesAt(8, headerBytes)));
    return await use((name) => {
      const entry = entries[`model.${name}`];
      if (!entry) throw new Error(`model.safetensors has no tensor model.${name}`);
      const [from, to] = entry.data_offsets;
      return { shape: entry.shape, values: toFloats(entry.dtype, bytesAt(8 + headerBytes + from, to - from)) };
    });
  } finally {
    closeSync(file);
  }
}

let halfFloats: Float32Array | undefined;

function toFloats(dtype: string, bytes: ArrayBuffer): Float32Array {
  if (dtype === "F32") return new Float32Array(bytes);
  if (dtype !== "F16") throw new Error(`model.safetensors holds ${dtype} numbers, and only F32 and F16 can be read`);
  halfFloats ??= Float32Array.from({ length: 2 ** 16 }, (_, bits) => {
    const [exponent, fraction] = [(bits >> 10) & 31, (bits & 1023) / 1024];
    return (bits >> 15 ? -1 : 1) * (exponent === 0 ? fraction * 2 ** -14 : (1 + fraction) * 2 ** (exponent - 15));
  });
  const halves = new Uint16Array(bytes);
  const floats = new Float32Array(halves.length);
  for (let index = 0; index < halves.length; index++) floats[index] = halfFloats[halves[index] as number] as number;
  return floats;
}
