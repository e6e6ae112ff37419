import { expect, it, onTestFinished, vi } from "vitest";
import { user } from "../../test/command";
import { loadConfig } from "./config-file";

it.each([
  ["export default { executor: [] };", /"executor" is not a setting\. Did you mean "executors"\?/],
  ["const a: number = 1;\nthrow new Error('No luck');", /fredica\.config\.ts:2: No luck/],
  ["export default {\n  executors: [,\n};", /^\S+fredica\.config\.ts:3: [^/]*$/],
  ["export const config = { executors: [] };", /export default/],
  ["export default { executors: [undefined] };", /fredica\.config\.ts: executors\[0\] is undefined, not an executor/],
  [
    "export default { executors: [{ type: 'A', execute() {} }] };",
    /config\.ts: The executor "A": run must be a function/,
  ],
])("explains the config file %j", async (source, message) => {
  const { home, write } = user();
  vi.stubEnv("XDG_CACHE_HOME", home);
  onTestFinished(() => void vi.unstubAllEnvs());
  await expect(loadConfig(write("fredica.config.ts", source))).rejects.toMatchObject({
    code: "invalid_config",
    message: expect.stringMatching(message),
  });
});
