import { SAMPLE_RATE, WINDOW_SAMPLES } from "../sound";
import type { OnnxGraph } from "./onnx-graph";

const FOURIER_SIZE = 400;
const HOP = 160;
const BINS = FOURIER_SIZE / 2 + 1;

/** The spectrogram that Whisper was trained on, from a window of samples to [1, bands, 3000]. */
export function logMel(graph: OnnxGraph, samples: string, bands: number): string {
  const sound = graph.op("Reshape", [samples, graph.integers(1, 1, WINDOW_SAMPLES)]);
  const margins = graph.integers(0, 0, FOURIER_SIZE / 2, 0, 0, FOURIER_SIZE / 2 - HOP);
  const padded = graph.op("Pad", [sound, margins], { mode: "reflect" });
  const waves = graph.constant(fourierWaves(), [2 * BINS, 1, FOURIER_SIZE]);
  const parts = graph.op("Conv", [padded, waves], { strides: [HOP] });
  const filters = graph.constant(melFilters(bands), [bands, 2 * BINS]);
  const power = graph.op("MatMul", [filters, graph.op("Mul", [parts, parts])]);
  const natural = graph.op("Log", [graph.op("Max", [power, graph.scalar(1e-10)])]);
  const decades = graph.op("Div", [natural, graph.scalar(Math.LN10)]);
  const floor = graph.op("Sub", [graph.op("ReduceMax", [decades]), graph.scalar(8)]);
  return graph.op("Div", [graph.op("Add", [graph.op("Max", [decades, floor]), graph.scalar(4)]), graph.scalar(4)]);
}

/** A cosine for each bin and then a sine for each, under a Hann window. */
function fourierWaves(): Float32Array {
  return Float32Array.from({ length: 2 * BINS * FOURIER_SIZE }, (_, index) => {
    const row = Math.floor(index / FOURIER_SIZE);
    const angle = (2 * Math.PI * (index % FOURIER_SIZE)) / FOURIER_SIZE;
    return ((1 - Math.cos(angle)) / 2) * (row < BINS ? Math.cos : Math.sin)(angle * (row % BINS));
  });
}

/** Triangles of equal area on Slaney's scale, which is linear up to 1 kHz. Each is given for the cosines and the sines. */
function melFilters(bands: number): Float32Array {
  const step = Math.log(6.4) / 27;
  const highest = 15 + Math.log(SAMPLE_RATE / 2 / 1000) / step;
  const corner = (index: number): number => {
    const mel = (highest * index) / (bands + 1);
    return mel < 15 ? (mel * 1000) / 15 : 1000 * Math.exp((mel - 15) * step);
  };
  return Float32Array.from({ length: bands * 2 * BINS }, (_, index) => {
    const band = Math.floor(index / (2 * BINS));
    const hertz = ((index % BINS) * SAMPLE_RATE) / FOURIER_SIZE;
    const [low, peak, high] = [corner(band), corner(band + 1), corner(band + 2)];
    return (Math.max(0, Math.min((hertz - low) / (peak - low), (high - hertz) / (high - peak))) * 2) / (high - low);
  });
}
