export const HUB = (process.env.HF_ENDPOINT || "https://huggingface.co").replace(/\/+$/, "");

/** Whether the hub serves a model's weights. If not, it says that the tests on it are skipped, and why. */
export async function hubServes(repository, revision = "main", hub = HUB) {
  const url = `${hub}/${repository}/resolve/${revision}/model.safetensors`;
  const problem = /^(1|on|yes|true)$/i.test(process.env.HF_HUB_OFFLINE ?? "")
    ? "HF_HUB_OFFLINE is set"
    : await fetch(url, { method: "HEAD", signal: AbortSignal.timeout(15_000) }).then(
        (response) => !response.ok && `HTTP ${response.status}`,
        (error) => error.cause?.message ?? error.message,
      );
  if (problem) process.stderr.write(`Skipping the tests on ${repository}: it cannot be downloaded (${problem}).\n`);
  return !problem;
}
