import { execFileSync } from "node:child_process";
import { readdir, readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, onTestFinished, test } from "vitest";
import { serve } from "../../../packages/executors-media/test/server";
import { serveModel } from "../../../packages/workflows/test/model";
import { accessibilityFaults, backedUp, crash, launchBrowser, openPage, serveStudio } from "../support";
import { MARKUP } from "./markup.mjs";
import { batch, billing, markup, novel, order, refund, shipping } from "./workflows";

const beside = (path) => fileURLToPath(new URL(path, import.meta.url));
const sample = beside("../../../examples/sample.mkv");
const model = await serveModel();
const site = await serve(async (_request, response) =>
  response.setHeader("content-type", "video/x-matroska").end(await readFile(sample)),
);

// One server and one page load serve every test, as each is slow to start.
let studio;
let browser;
let page;

beforeAll(async () => {
  studio = await serveStudio({ config: beside("config.mjs") });
  for (const workflow of [refund, shipping, order, billing, novel, batch, markup])
    await studio.client.definitions.create(workflow);
  browser = await launchBrowser();
  page = await openPage(browser, studio.link);
}, 120_000);

beforeEach(() => studio.showLogOnFailure());

afterEach(() => expect(page.faults.splice(0)).toEqual([]));

afterAll(async () => {
  await browser?.close();
  await studio?.stop();
});

const button = (name, within = page) => within.getByRole("button", { name, exact: true });
const field = (name) => page.getByLabel(name, { exact: true });
const dialog = () => page.getByRole("dialog").last();
const see = (text, within = page) => within.getByText(text).first().waitFor();
const step = (path) => page.locator(`.react-flow__node[data-id="${path}"]`);
const inspector = () => page.locator(".fr-inspector");
const runIs = (status) => see(status, page.locator(".fr-run-header [role=status]"));
const shownRun = () => studio.client.runs.get(page.url().split("/").at(-1));
const goTo = (name) => page.getByRole("navigation").getByRole("link", { name }).click();
const expectAccessible = async () => expect(await accessibilityFaults(page)).toEqual([]);

async function pick(menuOf, item) {
  await button(`Actions for ${menuOf}`).click();
  await page.getByRole("menuitem", { name: item }).click();
}

async function openStartForm({ name }) {
  await goTo("Workflows");
  await button(`Run ${name}`).click();
}

describe("videos", () => {
  test("a file gets subtitles with no model, and a summary once the user has added one", async () => {
    await see("Summaries need a language model");
    await expectAccessible();
    await button("Add videos").click();
    await dialog()
      .locator("input[type=file]")
      .first()
      .setInputFiles({ name: "notes.docx", mimeType: "text/plain", buffer: Buffer.from("x") });
    await see("“notes.docx” is not named like a video");
    await expectAccessible();
    await button("Remove notes.docx").click();
    await dialog()
      .locator("input[type=file]")
      .first()
      .setInputFiles({ name: "天气 100%.MKV", mimeType: "video/x-matroska", buffer: await readFile(sample) });
    await button("Start").click();

    await page.getByRole("heading", { name: "天气 100%" }).waitFor();
    await page.getByRole("button", { name: /It has a picture, a voice and subtitles/ }).click({ timeout: 90_000 });
    await page.waitForFunction(() => {
      const { currentTime, textTracks } = document.querySelector("video");
      return currentTime > 3.1 && textTracks[0].mode === "showing" && textTracks[0].cues.length === 3;
    });

    expect(await button("Analyse again").count()).toBe(0);
    const [{ base_url }] = model.reset();
    await button("Add a model").click();
    await field("Service").selectOption("Another service");
    await field("Model").fill("scripted");
    await field("Address").fill(base_url);
    await expectAccessible();
    await button("Save").click();
    const address = page.url();
    await button("Summarize it").dblclick();
    await see("<0-2>", page.getByRole("region", { name: "Summary" }));
    expect([page.url(), model.asked("summarize").length]).toEqual([address, 1]);
    await page.waitForFunction(() =>
      document.querySelector("video").textTracks[0].cues?.[0]?.text.startsWith("EN This is"),
    );
    await expectAccessible();

    await button("Download").click();
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.getByRole("menuitem", { name: "Summary (Markdown)" }).click(),
    ]);
    expect(await readFile(await download.path(), "utf8")).toContain("# 天气 100%");
  }, 180_000);

  test("a run of the pipeline counts the steps that its canvas shows", async () => {
    await goTo("Runs");
    const runs = page.getByRole("link", { name: "Video pipeline" });
    await runs.first().waitFor();
    expect(await page.getByText(/\d+ steps/).count()).toBe(0);
    await runs.last().click();
    await see("11 of 11 steps", page.locator(".fr-run-header"));
  });

  test("a link is downloaded, and each video is listed once however many runs it took", async () => {
    await goTo("Videos");
    await button("Add videos").click();
    await field("Links").fill(`${site.url}/forecast.mkv`);
    await button("Start").click();
    await page.getByRole("region", { name: "Summary" }).waitFor({ timeout: 120_000 });

    const first = await shownRun();
    const fork = await studio.client.definitions.fork("sys_video_pipeline", { name: "Another analysis" });
    await button("Analyse again").click();
    await field("Workflow").selectOption(fork.name);
    await button("Start").click();
    await dialog().waitFor({ state: "detached" });
    await button("Analyse again").waitFor({ timeout: 60_000 });
    expect((await studio.client.runs.list()).items[0]).toMatchObject({
      workflow_def_id: fork.id,
      from_run_id: first.id,
      start_node_id: "ai_analysis",
    });
    await goTo("Videos");
    await see("forecast");
    expect(await page.locator(".video-card h2").allTextContents()).toEqual(["forecast", "天气 100%"]);
    await expectAccessible();

    await page.getByRole("link", { name: "天气 100%" }).click();
    await button("Delete").click();
    await button("Delete", dialog()).click();
    await button("Add videos").waitFor();
    expect(await readdir(`${studio.folder}/data/uploads`)).toEqual([]);
    await page.goBack();
    await page.getByRole("link", { name: "forecast" }).waitFor();
    expect(await page.getByText("天气 100%").count()).toBe(0);
  }, 180_000);

  test("a failed analysis keeps the summary, another model mends it, and deleting takes the download", async () => {
    const [{ base_url }] = model.reset(() => 401);
    await studio.client.models.save({ id: "spare", model: "spare", base_url, expected_version: 0 });
    await page.getByRole("link", { name: "forecast" }).click();
    await page.reload();
    await button("Analyse again").click();
    await field("Model").selectOption("spare");
    await button("Start").click();
    await see("Check the model's key");
    await see("<0-2>", page.getByRole("region", { name: "Summary" }));
    await expectAccessible();

    await studio.client.models.delete("spare");
    model.reset((answer) => ("summary" in answer ? { ...answer, summary: "Rain at last" } : answer));
    await button("Analyse again").click();
    await button("Start").click();
    await see("Rain at last");

    const other = await openPage(browser, studio.link);
    onTestFinished(() => other.context().close());
    await other.goto(page.url());
    await see("Rain at last", other);
    await button("Delete").click();
    await button("Delete", dialog()).click();
    await see("No videos yet");
    await see("This video has been deleted", other);
    expect((await readdir(`${studio.folder}/data/output/downloads`)).filter((name) => name[0] !== ".")).toEqual([]);
  }, 120_000);

  test("dropped files are all added, with a GBK subtitle file, and a WMA sound plays and downloads", async () => {
    const wma = `${studio.folder}/song.wma`;
    execFileSync("ffmpeg", ["-v", "error", "-f", "lavfi", "-i", "sine=duration=2", wma]);
    const gbk = Buffer.from("1\n00:00:00,000 --> 00:00:01,000\n\xc4\xe3\xba\xc3\n", "latin1");
    const files = { "song.wma": await readFile(wma), "song.srt": gbk, "talk.mkv": await readFile(sample) };
    await page.evaluate(
      (dropped) => {
        const dataTransfer = new DataTransfer();
        for (const [name, bytes] of dropped) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
      },
      Object.entries(files).map(([name, bytes]) => [name, [...bytes]]),
    );
    await see("“song.srt” is not in this encoding");
    await page.keyboard.press("Escape");
    await field("Subtitle encoding").selectOption("gbk");
    await see("It reads: 你好");
    await field("Links").fill("forecast");
    await button("Start").click();
    await see("“forecast” is not a link");
    await expectAccessible();
    await field("Links").fill("");
    await button("Start").dblclick();
    await dialog().waitFor({ state: "detached" });

    const titles = () => page.locator(".video-card h2").allTextContents();
    await expect.poll(titles, { timeout: 60_000 }).toEqual(["talk", "song"]);
    await field("Order").selectOption("By title");
    await expect.poll(titles).toEqual(["song", "talk"]);
    await field("Search titles and summaries").fill("SON");
    await expect.poll(titles, { timeout: 10_000 }).toEqual(["song"]);
    await page.getByRole("link", { name: "song" }).click();
    await see("你好", page.locator(".timed-lines"));
    await page.waitForFunction(() => document.querySelector("video").duration > 1);
    await button("Download").click();
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.getByRole("menuitem", { name: "Sound" }).click(),
    ]);
    expect(download.suggestedFilename()).toBe("song.m4a");
    await page.goBack();
    expect(await field("Search titles and summaries").inputValue()).toBe("SON");
  }, 120_000);

  test("a video whose model went before it had a transcript starts again with another", async () => {
    const inputs = { source: `${site.url}/late.mkv`, model_id: "gone" };
    const { id } = await studio.client.runs.start({ workflow_def_id: "sys_video_pipeline", inputs });
    await page.goto(new URL(`/videos/${id}`, studio.url).href);
    await button("Choose a model").click();
    await button("Start").click();
    await page.getByRole("region", { name: "Summary" }).waitFor({ timeout: 60_000 });
  }, 120_000);
});

test("a server with a model of its own asks for none", async () => {
  const other = await serveStudio({ env: { FREDICA_MODEL: "scripted", FREDICA_MODEL_URL: site.url } });
  other.showLogOnFailure();
  onTestFinished(() => other.stop());
  const tab = await openPage(browser, other.link);
  onTestFinished(() => tab.context().close());
  await tab.getByRole("link", { name: "Models" }).click();
  await see("a chat model of its own", tab);
  await see("No models yet", tab);
  await tab.getByRole("link", { name: "Videos" }).click();
  await tab.getByRole("heading", { name: "Videos", exact: true }).waitFor();
  expect(await tab.getByText("Summaries need a language model").count()).toBe(0);
}, 120_000);

describe("runs", () => {
  test("a form starts a run, and another approves its wait", async () => {
    await goTo("Runs");
    await button("Start a run").click();
    await dialog().getByLabel("Workflow").selectOption("Refund an order");
    await field("Amount").fill("12.5");
    await button("Start run").click();
    await see("This is required.");
    await expectAccessible();
    await field("Order").fill("A-17");
    await button("Start run").click();

    await button("Answer").click();
    await see("Refund order A-17?");
    await button("Approve").click();
    await see("This is required.");
    await expectAccessible();
    await field("Reason").fill("It came broken.");
    await button("Approve").click();
    await runIs("Completed");
    await step("decline").getByRole("img", { name: "Skipped" }).waitFor();
    expect((await shownRun()).context).toMatchObject({
      look_up: { order: "A-17", amount: 12.5, currency: "EUR" },
      review: { approved: true },
      pay: { reason: "It came broken." },
    });
  });

  test("with seven tabs open an answer goes through with its defaults, and the other tabs are told", async () => {
    const inputs = { order: "B-1", amount: 1 };
    const { id } = await studio.client.runs.start({ workflow_def_id: "refund", inputs });
    const tabs = [];
    onTestFinished(() => Promise.all(tabs.map((tab) => tab.close())));
    for (let count = 0; count < 7; count++) {
      const tab = await openPage(page.context(), new URL(`/runs/${id}`, studio.url).href);
      tabs.push(tab);
      await button("Answer", tab).click();
    }
    await tabs[6].getByLabel("Reason").fill("Late.");
    await button("Approve", tabs[6]).click();
    await see("Someone else answered first", tabs[0]);
    await see("Completed", tabs[6].locator(".fr-run-header"));
    expect(await tabs[6].getByText("Someone else answered first").count()).toBe(0);
    expect((await studio.client.runs.get(id)).context.review).toEqual({ approved: true, reason: "Late.", by: "card" });
  }, 120_000);

  test("a failure inside a slot is shown where it began, resumed, and run again from a step", async () => {
    await openStartForm(order);
    await button("Start run").click();
    await see("“Reserve the stock” failed");
    await button("Show the step").click();
    await step("ship.reserve").waitFor();
    await see("The warehouse did not <b>answer</b>.", inspector());
    await page.getByRole("tab", { name: "Logs" }).click();
    await see("Asking the warehouse.");
    await expectAccessible();

    const failed = await shownRun();
    await button("Resume").click();
    await runIs("Completed");
    const resumed = await shownRun();
    expect(resumed.from_run_id).toBe(failed.id);
    await see("Reused", step("check"));

    await page.goBack();
    await see("A later run has carried this one on");
    expect(await button("Resume").count()).toBe(0);
    await button("Open the later run").click();
    await runIs("Completed");
    expect((await shownRun()).id).toBe(resumed.id);

    await step("thank").press("Enter");
    await button("Re-run from here").click();
    await button("Re-run from here", dialog()).click();
    await see("Reused", step("ship"));
    expect(await shownRun()).toMatchObject({ start_node_id: "thank", from_run_id: resumed.id });
  });

  test("a rejected step cannot be run again, and the list finds runs and keeps its place", async () => {
    const { runs } = studio.client;
    const start = (order) => runs.start({ workflow_def_id: "refund", inputs: { order, amount: 1 } });
    const started = await Promise.all(Array.from({ length: 22 }, (_, n) => start(`Z-${n}`)));
    onTestFinished(() => Promise.all(started.map(({ id }) => runs.cancel(id))));
    await goTo("Runs");
    await see("20+ runs are waiting for an answer");
    await button("Show").click();
    await expectAccessible();
    const scrollTop = () => page.locator("main").evaluate((main) => main.scrollTop);
    const last = page.getByRole("link", { name: "Refund an order" }).nth(21);
    await last.scrollIntoViewIfNeeded();
    const place = await scrollTop();
    await last.click();
    await button("Answer").click();
    await field("Reason").fill("No.");
    await button("Reject").click();
    await runIs("Completed");
    const { id, inputs } = await shownRun();
    await step("pay").press("Enter");
    await button("Re-run from here").click();
    await button("Re-run from here", dialog()).click();
    await see("an approval before it was rejected", dialog());

    await page.goBack();
    await expect.poll(scrollTop, { timeout: 10_000 }).toBeGreaterThan(place / 2);
    expect(await field("Status").inputValue()).toBe("needs_answer");
    await field("Status").selectOption("Completed");
    await field("Search ids and inputs").fill(inputs.order.toLowerCase());
    await expect
      .poll(() => page.locator(".fr-list code").allTextContents(), { timeout: 10_000 })
      .toEqual([id.slice(-8)]);
    await field("To").fill("2020-01-01");
    await see("No run matches");
  });

  test("a guarded workflow is simulated, then run with consent, and its uncertain effect is settled", async () => {
    await openStartForm(billing);
    expect(await button("Start run").isDisabled()).toBe(true);
    await page.getByText("Mock results for a dry run").click();
    await field("Results by step id").fill('{"charge": "mocked"}');
    await field("Run it for real").check();
    expect(await button("Start run").isDisabled()).toBe(true);
    await button("Dry run").click();
    await see("Simulated", step("charge"));
    expect((await shownRun()).context.charge).toBe("mocked");

    await openStartForm(billing);
    await field("Run it for real").check();
    await button("Start run").click();
    await button("Settle and resume").click();
    await field("It happened, so do not repeat it").check();
    await field("Receipt (optional)").fill('"receipt 42"');
    await expectAccessible();
    await button("Resume", dialog()).click();
    await runIs("Completed");
    expect((await shownRun()).context.charge).toBe("receipt 42");
  });

  test("progress, tokens and a blocked resource show live, until the run is cancelled", async () => {
    await openStartForm(novel);
    await button("Start run").click();
    await see("Waiting for gpu", step("cover"));
    await see("40% · Chapter two", step("draft"));
    await step("draft").click();
    await see("and so on, and so on,", inspector());
    await button("Cancel run").click();
    await button("Cancel run", dialog()).click();
    await runIs("Cancelled");
  });

  test("markup in logs, progress, streamed tokens and errors stays text", async () => {
    await openStartForm(markup);
    await button("Start run").click();
    await see(`progress ${MARKUP}`, step("speak"));
    await step("speak").click();
    const expectText = async (...texts) => {
      for (const text of texts) await see(`${text} ${MARKUP}`, inspector());
      expect(await page.locator("#root :is(marquee, script, img[onerror], a[href^=javascript])").count()).toBe(0);
    };
    await expectText("text", "reasoning", "item", "progress");
    await page.getByRole("tab", { name: "Logs" }).click();
    await expectText("log");
    await page.getByRole("tab", { name: "Attempts" }).click();
    await expectText("error");
    await expectAccessible();
    await studio.client.runs.cancel((await shownRun()).id);
  });

  test("of 3,000 items only those in view are drawn, and only the one that is opened is loaded", async () => {
    const photos = Array.from({ length: 3000 }, (_, index) =>
      index === 2500 ? { title: "odd" } : { name: `${index}.jpg` },
    );
    await studio.client.runs.wait(
      (await studio.client.runs.start({ workflow_def_id: "batch", inputs: { photos } })).id,
    );
    await goTo("Runs");
    await page.getByRole("link", { name: "Resize photos" }).waitFor();
    await expectAccessible();
    const loaded = [];
    page.on("request", (request) => loaded.push(decodeURIComponent(request.url())));
    await page.getByRole("link", { name: "Resize photos" }).click();
    await see("2,999 / 3,000 · 1 failed", step("resize"));
    await step("resize").click();
    await button("Failed 1").click();
    await inspector()
      .getByRole("button", { name: /\[2500]/ })
      .click();
    await see("template_unresolved", inspector());
    await see("Resize each [2500]", page.locator(".fr-timeline"));
    expect(await page.locator(".fr-timeline-row").count()).toBeLessThan(40);
    expect(loaded.filter((url) => url.includes("resize") && !url.includes("resize[2500]"))).toEqual([]);
  });
});

describe("workflows", () => {
  test("Customize makes a fork, which the list shows with its origin", async () => {
    await goTo("Workflows");
    await button("Customize", page.getByRole("listitem").filter({ hasText: "From a Bilibili id" })).click();
    await step("ai_analysis").waitFor();
    await goTo("Workflows");
    await see("based on Video pipeline");
    await expectAccessible();
  });

  test("Back asks before it leaves an editor with unsaved work", async () => {
    await button("Ship a parcel").click();
    await step("label").click();
    await page.keyboard.press("Delete");
    await step("label").waitFor({ state: "detached" });
    const address = page.url();
    await page.goBack();
    await dialog().waitFor();
    await page.keyboard.press("Escape");
    await page.waitForURL(address);
    await goTo("Workflows");
    await dialog()
      .getByRole("button", { name: /discard|without saving/i })
      .click();
    await see("Your workflows");
  });

  test("unsaved work is offered back after its tab has crashed", async () => {
    const first = await openPage(browser, studio.link);
    const context = first.context();
    onTestFinished(() => context.close());
    await first.goto(new URL("/editor/refund", studio.url).href);
    await first.getByLabel("Workflow name").fill("Refund at once");
    await backedUp(first, "Refund at once");
    await crash(first);

    const second = await context.newPage();
    await second.goto(new URL("/editor/refund", studio.url).href);
    await button("Restore", second).click();
    expect(await second.getByLabel("Workflow name").inputValue()).toBe("Refund at once");
  });

  test("it works where the browser blocks storage", async () => {
    const tab = await openPage(browser, studio.link);
    onTestFinished(() => tab.context().close());
    await tab.addInitScript(() => {
      const get = () => {
        throw new DOMException("Access is denied for this document.", "SecurityError");
      };
      for (const name of ["localStorage", "indexedDB"]) Object.defineProperty(window, name, { get });
    });
    await tab.goto(new URL("/editor", studio.url).href);
    await button("Theme", tab).click();
    await tab.getByRole("menuitem", { name: "Dark" }).click();
    await tab.getByLabel("Workflow name").fill("Kept nowhere");
    await see("storage is full or blocked", tab);
    await button("Save", tab).click();
    await see("Version 1", tab);
    expect(await tab.getByText("storage is full or blocked").count()).toBe(0);
    expect(tab.faults).toEqual([]);
  });

  test("deleting warns of the slots that use it, and its export brings it back", async () => {
    const [download] = await Promise.all([page.waitForEvent("download"), pick("Ship a parcel", "Export")]);
    await pick("Ship a parcel", "Delete");
    await see("Fulfil an order", dialog());
    await button("Delete").click();
    await button("Ship a parcel").waitFor({ state: "detached" });
    await dialog().waitFor({ state: "detached" });
    const buffer = Buffer.from((await readFile(await download.path(), "utf8")).replace("Ship a", "Expédier"), "latin1");
    await page.locator("input[type=file]").setInputFiles({ name: "old.json", mimeType: "application/json", buffer });
    await see("The file is not in UTF-8", dialog());
    await button("Close").click();
    await page.locator("input[type=file]").setInputFiles(await download.path());
    await step("reserve").waitFor();
  });
});

describe("settings", () => {
  test("a schedule is made, paused and backfilled", async () => {
    await goTo("Schedules");
    await button("New schedule").click();
    await field("Workflow").selectOption("Refund an order");
    await field("Order").fill("B-2");
    await field("Amount").fill("3");
    await field("When (cron)").fill("0 25 * * *");
    await see("This cannot be read", dialog());
    await button("Weekdays").click();
    await field("Time zone").fill("Asia/Shanghai");
    await see("Monday through Friday");
    await expectAccessible();
    await button("Save").dblclick();
    await button("Pause Refund an order").click();
    await see("Paused");
    expect((await studio.client.schedules.list()).items).toMatchObject([
      { cron: "0 9 * * 1-5", timezone: "Asia/Shanghai", inputs: { order: "B-2", amount: 3 }, paused: true },
    ]);
    await expectAccessible();
    await pick("Refund an order", "Backfill");
    await field("From").fill("2024-01-02");
    await field("To").fill("2999-01-01");
    await see("or an earlier date");
    await field("To").fill("2024-01-04");
    await button("Start the runs").dblclick();
    await see("For 2024-01-02 · Waiting");
    await see("2 dates to go", dialog());
    await expectAccessible();
    await studio.client.runs.cancel((await studio.client.schedules.list()).items[0].last_run_id);
    await see("For 2024-01-02 · Cancelled");
    await see("For 2024-01-03 · Waiting");
    await button("Stop the backfill", dialog()).click();
    await button("Stop").click();
    await see("Skipped 2024-01-04: the backfill was stopped");
    await button("Close").click();
  });

  test("a schedule shows that its last run failed, and that its workflow is gone", async () => {
    const { definitions, schedules } = studio.client;
    const { id } = await definitions.create({ ...shipping, id: "doomed", name: "Doomed" });
    const schedule = await schedules.create({ workflow_def_id: id, cron: "0 9 1 1 *" });
    await schedules.backfill({ id: schedule.id, from: "2024-01-01", to: "2024-01-01" });
    await see("Last run failed");
    await definitions.delete(id);
    await page.reload();
    await see("Its workflow was deleted");
    await expectAccessible();
  });

  test("a model's key and a secret are saved, and never come back to the page", async () => {
    await goTo("Models");
    await button("Add a model").click();
    await field("Model").fill("keyed");
    await field("Address").fill(`${site.url}/v1`);
    await field("API key").fill("key-0123456789");
    await button("Save").click();
    await button("keyed").click();
    expect(await field("API key").inputValue()).toBe("");
    await button("Save").click();
    await dialog().waitFor({ state: "detached" });
    await see("Key saved");
    await expectAccessible();
    await goTo("Secrets");
    await button("Add a secret").click();
    await field("Name").fill("MAIL_TOKEN");
    await field("Value").fill("token-0123456789");
    await button("Save").click();
    await dialog().waitFor({ state: "detached" });
    expect(await page.locator(".fr-list code").allTextContents()).toEqual(["%secrets.MAIL_TOKEN%"]);
    expect(await page.content()).not.toContain("0123456789");
    await expectAccessible();
  });

  test("Chinese and the dark theme outlast a reload, and no page overflows at 400 px", async () => {
    await button("Theme").click();
    await page.getByRole("menuitem", { name: "Dark" }).click();
    await button("Language").click();
    await page.getByRole("menuitem", { name: "简体中文" }).click();
    await page.setViewportSize({ width: 400, height: 800 });
    await page.reload();
    for (const name of ["视频", "工作流", "定时任务", "模型", "密钥", "运行"]) {
      await goTo(name);
      await page.locator("main li").first().waitFor();
      expect(await page.evaluate(() => document.querySelector("main").scrollWidth), name).toBe(400);
      await expectAccessible();
    }
    await page.getByRole("link", { name: "视频流水线", exact: true }).first().click();
    await see("查找模型", page.locator(".fr-timeline"));
    await goTo("运行");
    await page.getByRole("link", { name: "Fulfil an order" }).last().click();
    await button("查看步骤").click();
    await see("warehouse_down");
    await expectAccessible();
    expect(await page.locator(".studio").evaluate((root) => getComputedStyle(root).colorScheme)).toBe("dark");
  }, 120_000);
});
