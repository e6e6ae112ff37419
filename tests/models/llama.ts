import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { createWriteStream, existsSync } from "node:fs";
import { mkdir, rename, rm } from "node:fs/promises";
import { createServer } from "node:net";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { vi } from "vitest";
import { findOnPath } from "../../scripts/setup/commands.mjs";
import { writeGguf } from "./gguf";
import { HUB, hubServes } from "./hub";

const REPOSITORY = "HuggingFaceTB/SmolLM2-360M-Instruct";
const CACHE = fileURLToPath(new URL("../../node_modules/.cache/llama", import.meta.url));
const MODEL = join(CACHE, "smollm2-360m-q8.gguf");
const exec = promisify(execFile);

/** The folder of llama.cpp's programs, once the model is ready too. If either cannot be had, it says so. */
export async function prepareLlama() {
  if (!existsSync(MODEL) && !(await hubServes(REPOSITORY))) return undefined;
  const programs = await findLlama();
  if (!programs)
    process.stderr.write("Skipping the tests on a real LLM: install llama.cpp, or micromamba to fetch it.\n");
  else if (!existsSync(MODEL)) await makeModel(programs);
  return programs;
}

async function findLlama() {
  const onPath = findOnPath("llama-server") && findOnPath("llama-quantize");
  if (onPath) return dirname(onPath);
  const home = join(CACHE, "conda");
  const isInstalled = () => existsSync(join(home, "bin/llama-server"));
  if (!isInstalled()) {
    await exec("micromamba", ["create", "-qy", "-p", home, "-c", "conda-forge", "llama.cpp=*=cpu*"]).catch(() => {});
  }
  return isInstalled() ? join(home, "bin") : undefined;
}

async function makeModel(programs) {
  const folder = join(CACHE, "download");
  await mkdir(folder, { recursive: true });
  for (const name of ["config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors"]) {
    const response = await fetch(`${HUB}/${REPOSITORY}/resolve/main/${name}`);
    if (!response.ok) throw new Error(`The hub answered ${response.status} for ${name} of ${REPOSITORY}.`);
    await pipeline(response.body, createWriteStream(join(folder, name)));
  }
  const [whole, small] = [join(folder, "whole.gguf"), join(folder, "small.gguf")];
  await writeGguf(folder, whole);
  await exec(join(programs, "llama-quantize"), [whole, small, "Q8_0"]);
  await rename(small, MODEL);
  await rm(folder, { recursive: true });
}

/** Starts the server on loopback. Gives an entry for the host's `models`, and a way to stop it. */
export async function serveLlama(programs) {
  const finder = createServer().listen(0, "127.0.0.1");
  await once(finder, "listening");
  const { port } = finder.address();
  await once(finder.close(), "close");
  // Its threads spin while they wait for each other, so on a busy machine several are far slower than one.
  const args = ["-m", MODEL, "--host", "127.0.0.1", "--port", `${port}`, "-c", "4096", "-np", "1", "-t", "1"];
  const server = spawn(join(programs, "llama-server"), args, { stdio: "ignore" });
  const stop = () => server.kill("SIGKILL");
  const isUp = () => {
    if (server.exitCode !== null) throw new Error(`llama-server ended with ${server.exitCode}.`);
    return fetch(`http://127.0.0.1:${port}/health`).then(
      ({ ok }) => ok,
      () => false,
    );
  };
  await vi.waitUntil(isUp, { timeout: 50_000, interval: 200 }).catch((error) => {
    stop();
    throw error;
  });
  const model = { id: "smol", model: "smol", provider: "llamacpp", base_url: `http://127.0.0.1:${port}/v1` };
  return { stop, model: { ...model, context_window: 4096, max_output_tokens: 400, extra_body: { seed: 1 } } };
}
