import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { serve } from "../../../packages/executors-media/test/server";
import { accessibilityFaults, launchBrowser, openPage, serveStudio } from "../support";

const KEY = "key-0123456789";
const service = await serve(async (request, response) => {
  await text(request);
  response.end(JSON.stringify({ text: "Heard by the service." }));
});

let studio;
let browser;
beforeAll(async () => {
  [studio, browser] = await Promise.all([serveStudio(), launchBrowser()]);
  copyFileSync(fileURLToPath(new URL("../../../examples/sample.mkv", import.meta.url)), join(studio.folder, "a.mkv"));
}, 120_000);
afterAll(async () => {
  await browser?.close();
  await studio?.stop();
});

async function modelsPage({ link } = studio) {
  const page = await openPage(browser, link);
  onTestFinished(() => page.close());
  await page.getByRole("navigation").getByRole("link", { name: "Models" }).click();
  const field = (name) => page.getByLabel(name, { exact: true });
  const press = (name) => page.getByRole("button", { name, exact: true }).click();
  return {
    page,
    field,
    press,
    see: (words) => page.getByText(words).first().waitFor(),
    save: () => press("Save").then(() => page.getByRole("dialog").waitFor({ state: "detached" })),
  };
}

async function transcribed() {
  const nodes = [{ id: "text", type: "TASK", task_type: "TRANSCRIBE_CHUNK", payload_tpl: { input_path: "a.mkv" } }];
  const { id } = await studio.client.definitions.create({ name: "Transcribe", nodes });
  const run = await studio.client.runs.wait((await studio.client.runs.start({ workflow_def_id: id })).id);
  return run.error?.message ?? run.context.text.text;
}

test("the Models page chooses a service or a size of Whisper, which the next run uses", async () => {
  const { page, field, press, see, save } = await modelsPage();
  await see("969 MB to download");
  await press("Change");
  await field("Transcriber").selectOption("A speech service");
  await field("Address").fill(`${service.url}/v1`);
  await field("API key").fill(KEY);
  expect(await accessibilityFaults(page)).toEqual([]);
  await save();
  await page.reload();
  await see("Key saved");
  expect(await accessibilityFaults(page)).toEqual([]);
  expect(await transcribed()).toBe("Heard by the service.");
  expect(service.requests.at(-1).headers.authorization).toBe(`Bearer ${KEY}`);
  expect(await page.evaluate(async () => (await fetch("/studio/transcriber")).text())).not.toContain(KEY);

  await press("Change");
  await field("Address").fill(`${service.url}/elsewhere`);
  await press("Save");
  await see("Enter the key for this address");
  await field("Transcriber").selectOption("whisper-base");
  await see("saved key will be deleted");
  await save();
  await see("293 MB to download");
  expect(await transcribed()).toContain("openai/whisper-base (293 MB) is not on this machine");
  expect((await studio.client.secrets.list()).items).toEqual([]);
}, 120_000);

test("a second tab does not save over the first one's choice unseen", async () => {
  const [first, second] = [await modelsPage(), await modelsPage()];
  for (const [tab, model] of [
    [first, "whisper-tiny"],
    [second, "whisper-large-v3-turbo"],
  ]) {
    await tab.press("Change");
    await tab.field("Transcriber").selectOption(model);
  }
  await first.save();
  await second.press("Save");
  await second.see("Someone has changed this");
  await second.see("154 MB to download");
}, 120_000);

test("a transcriber that the environment sets cannot be changed", async () => {
  const other = await serveStudio({ env: { FREDICA_TRANSCRIBER_URL: service.url } });
  onTestFinished(() => other.stop());
  const { page, see } = await modelsPage(other);
  await see("a transcriber of its own");
  const body = JSON.stringify({ model: "whisper-tiny", expected_version: 0 });
  expect(
    await page.evaluate(async (body) => (await fetch("/studio/transcriber", { method: "PUT", body })).status, body),
  ).toBe(400);
}, 120_000);
