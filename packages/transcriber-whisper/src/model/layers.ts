import type { OnnxGraph } from "./onnx-graph";
import type { ReadWeight, Weight } from "./safetensors";

/** 127 could overflow the 16-bit sums of processors that have AVX2 but no VNNI, and measured no more accurate. */
const LARGEST_WEIGHT = 63;

/** Whisper's layers, by the names of their weights. Each takes and gives rows of the model's width. */
export class Layers {
  readonly #graph: OnnxGraph;
  readonly #read: ReadWeight;
  readonly #scaled = new Map<string, { rows: string; peaks: string }>();

  constructor(graph: OnnxGraph, read: ReadWeight) {
    this.#graph = graph;
    this.#read = read;
  }

  weight(name: string): string {
    const { values, shape } = this.#read(name);
    return this.#graph.constant(values, shape);
  }

  norm(name: string, rows: string): string {
    return this.#graph.op("LayerNormalization", [rows, this.weight(`${name}.weight`), this.weight(`${name}.bias`)]);
  }

  /** Multiplies in 8-bit integers. */
  linear(name: string, input: string, { hasBias = true } = {}): string {
    const graph = this.#graph;
    const { rows, peaks } = this.#scaleRows(input);
    const { columns, scales } = quantize(this.#read(`${name}.weight`));
    const matrix = graph.constant(columns, [columns.length / scales.length, scales.length]);
    const product = graph.op("com.microsoft:DynamicQuantizeMatMul", [rows, matrix, graph.constant(scales)]);
    const result = graph.op("Mul", [product, peaks]);
    return hasBias ? graph.op("Add", [result, this.weight(`${name}.bias`)]) : result;
  }

  keysAndValues(attention: string, rows: string): [string, string] {
    return [this.linear(`${attention}.k_proj`, rows, { hasBias: false }), this.linear(`${attention}.v_proj`, rows)];
  }

  /** The last part of a layer, added to its input. */
  feedForward(layer: string, rows: string): string {
    const wide = this.linear(`${layer}.fc1`, this.norm(`${layer}.final_layer_norm`, rows));
    return this.#graph.op("Add", [rows, this.linear(`${layer}.fc2`, this.#graph.op("com.microsoft:Gelu", [wide]))]);
  }

  /** The runtime picks one scale for a whole input, and a few of Whisper's rows are so large that the rest would vanish. */
  #scaleRows(input: string): { rows: string; peaks: string } {
    const graph = this.#graph;
    let scaled = this.#scaled.get(input);
    if (!scaled) {
      const largest = graph.op("ReduceMax", [graph.op("Abs", [input])], { axes: [-1] });
      const peaks = graph.op("Add", [largest, graph.scalar(1e-9)]);
      scaled = { rows: graph.op("Div", [input, peaks]), peaks };
      this.#scaled.set(input, scaled);
    }
    return scaled;
  }
}

/** Transposes a matrix of one row for each output, with a scale for each. */
function quantize({ values, shape: [outputs = 0, inputs = 0] }: Weight): { columns: Int8Array; scales: Float32Array } {
  const columns = new Int8Array(values.length);
  const scales = new Float32Array(outputs);
  for (let output = 0; output < outputs; output++) {
    const row = values.subarray(output * inputs, (output + 1) * inputs);
    let peak = 1e-9;
    for (let input = 0; input < inputs; input++) {
      const size = Math.abs(row[input] as number);
      if (size > peak) peak = size;
    }
    const factor = LARGEST_WEIGHT / peak;
    scales[output] = 1 / factor;
    for (let input = 0; input < inputs; input++) {
      columns[input * outputs + output] = Math.floor((row[input] as number) * factor + 0.5);
    }
  }
  return { columns, scales };
}
