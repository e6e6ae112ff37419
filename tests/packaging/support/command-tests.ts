import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { root } from "../../../scripts/setup/workspace.mjs";
import { launchBrowser, openPage } from "../../browser/support/browser";

const SLOW = 300_000;

/** What the command must do however it was installed. */
export function testInstalledCommand(project) {
  const fredica = join(project.folder, "node_modules/.bin/fredica");

  it("runs the starter workflow, whose task type is in a TypeScript config", { timeout: SLOW }, async () => {
    await project.run(fredica, "init");
    const { stdout } = await project.run(fredica, "run", "hello.yaml", "--input", "name=Ada", "--json");
    expect(JSON.parse(stdout).status).toBe("completed");
    expect(JSON.stringify(JSON.parse(stdout).output)).toMatch(/Ada/i);
  });

  it("processes a video, and plays it with its subtitles in the studio", { timeout: SLOW }, async () => {
    copyFileSync(join(root, "examples/sample.mkv"), join(project.folder, "my talk.mkv"));
    const { stdout } = await project.run(fredica, "run", "sys_video_pipeline", "-i", "source=my talk.mkv", "--json");
    const run = JSON.parse(stdout);
    expect(run.status).toBe("completed");

    const server = await project.start(fredica, "serve", "--port", "0", "--json");
    const { url, link } = JSON.parse(server.line);

    const browser = await launchBrowser();
    onTestFinished(() => browser.close());
    const page = await openPage(browser, link);
    page.setDefaultTimeout(90_000);
    await page.getByText("my talk").first().click();
    await page.getByText("It has a picture, a voice and subtitles").first().waitFor();
    await page.waitForFunction(() => document.querySelector("video")?.duration > 8);
    await page.goto(new URL(`/runs/${run.id}`, url).href);
    await page.locator('.react-flow__node[data-id="ai_analysis"]').waitFor({ state: "attached" });
    expect(page.faults).toEqual([]);

    expect(await server.stop()).toBe(0);
  });
}
