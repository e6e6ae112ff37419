import { afterEach, expect, it, vi } from "vitest";
import { user } from "../test/command";
import { main } from "./index";

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
});

it.each([
  ["resume", "Try: fredica runs resume"],
  ["models add", "Commands: list, save, delete"],
  ["run a.json --inptu", "Did you mean --input?"],
  ["run a.json name=Ada", "--input name=value"],
  ["runs prune", "--older-than 30d"],
  ["secrets set name hunter2", "pipe it in"],
  ["secrets set name=hunter2", "only the secret's name"],
  ["models save m --api-key=hunter2", "--key takes no value"],
  ["workflows export mine --out a.json", "> name.json"],
  ["workflows export a.yaml", "`fredica workflows import` saves a file"],
  ["run sys_video_pipline", 'Did you mean "sys_video_pipeline"?'],
  ["runs list --database=", "--database is empty"],
  ["run a.json --from b --from-run=", "--from-run is empty"],
  ["worker --only=", "--only is empty"],
  ["serve --host=", "--host is empty"],
  ["serve --token=hunter2", "FREDICA_TOKEN"],
])("answers `fredica %s` with the right spelling, and repeats no secret", async (line, advice) => {
  vi.stubEnv("FREDICA_DATA_DIR", user().data);
  vi.stubEnv("FREDICA_DATABASE_URL", "");
  vi.stubEnv("FREDICA_QUEUE_URL", "");
  const write = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  expect(await main(line.split(" "))).toBe(2);
  const told = write.mock.calls.map(([text]) => text).join("");
  expect(told).toContain(advice);
  expect(told).not.toContain("hunter2");
});
