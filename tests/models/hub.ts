export const HUB = (process.env.HF_ENDPOINT || "https://huggingface.co").replace(/\/+$/, "");

/** Whether the hub serves a model's file. If not, it says that the tests on it are skipped, and why. */
export async function hubServes(repository, file = "config.json", revision = "main") {
  const url = `${HUB}/${repository}/resolve/${revision}/${file}`;
  const problem = await fetch(url, { method: "HEAD", signal: AbortSignal.timeout(15_000) }).then(
    (response) => !response.ok && `HTTP ${response.status}`,
    (error) => error.cause?.message ?? error.message,
  );
  if (problem) process.stderr.write(`Skipping the tests on ${repository}: the hub does not serve it (${problem}).\n`);
  return !problem;
}
