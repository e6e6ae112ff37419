import { expect, it, onTestFinished, vi } from "vitest";
import { serve } from "../../packages/executors-media/test/server";
import { hubServes } from "./hub";

const hub = await serve((request, response) => {
  // The weights of a model come from another host, which a firewall may block alone.
  response.writeHead(/^\/whole\/|\.json$/.test(request.url) ? 200 : 403).end();
});

it.each([
  ["whole", "", undefined],
  ["blocked", "", /^Skipping the tests on blocked: .*HTTP 403/],
  ["whole", "1", /^Skipping the tests on whole: .*HF_HUB_OFFLINE/],
])("runs the tests on the model %j, with HF_HUB_OFFLINE=%j, or says why not", async (model, offline, reason) => {
  const said = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  onTestFinished(() => {
    said.mockRestore();
    vi.unstubAllEnvs();
  });
  vi.stubEnv("HF_HUB_OFFLINE", offline);
  expect(await hubServes(model, "main", hub.url)).toBe(!reason);
  expect(said.mock.calls).toEqual(reason ? [[expect.stringMatching(reason)]] : []);
});
