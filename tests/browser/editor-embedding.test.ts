import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { createClient } from "@fredica/http/client";
import { build, preview } from "vite";
import { expect, it, onTestFinished, vi } from "vitest";
import { chain } from "./editor-support/host";
import { eventually, sharedPage } from "./editor-support/shared-page";
import { accessibilityFaults, openPage } from "./support";

const world = sharedPage({ alias: { react: "react-18", "react-dom": "react-dom-18" } });

it("works in React 18", async () => {
  expect(await world.page.evaluate("window.reactVersion")).toMatch(/^18\./);
  const editor = await world.open(chain());
  await editor.select("greet");
  await editor.field("name").fill("Grace");
  await editor.drag(editor.handle("greet", "error"), editor.node("count"));
  await editor.button("Run to this node").click();
  await editor.answer("Save and start");
  await eventually(() => editor.field("Result").innerText()).toContain("Hello, Grace");
  expect((await editor.stored()).edges).toHaveLength(3);
});

it("runs the example: the built packages in a Vite app, with its theme, palette and renderers", async () => {
  const outDir = await mkdtemp(join(tmpdir(), "fredica-example-"));
  onTestFinished(() => rm(outDir, { recursive: true }));
  vi.stubEnv("NODE_ENV", "production");
  onTestFinished(() => vi.unstubAllEnvs());
  const root = fileURLToPath(new URL("../../examples/embedded-editor", import.meta.url));
  const config = { root, configLoader: "native", logLevel: "error", build: { outDir } };
  await build(config);
  const server = await preview({ ...config, preview: { host: "127.0.0.1", port: 0 } });
  onTestFinished(() => server.close());
  const [url] = server.resolvedUrls.local;
  const page = await openPage(world.browser, url);
  const scripts = () =>
    page.evaluate(() =>
      performance
        .getEntriesByType("resource")
        .map(({ name }) => name)
        .join(),
    );

  await page.getByText("5 L on tomatoes").waitFor();
  await eventually(() => page.locator(".fr-choice-label").allInnerTexts()).toEqual([
    "Condition",
    "Approval",
    "Timer",
    "Notify",
    "Read sensor",
    "Water",
  ]);
  const save = page.getByRole("button", { name: "Save", exact: true });
  expect(await save.evaluate((button) => getComputedStyle(button).backgroundColor)).toBe("rgb(44, 106, 63)");
  await page.emulateMedia({ colorScheme: "dark" });
  expect(await save.evaluate((button) => getComputedStyle(button).backgroundColor)).toBe("rgb(143, 209, 158)");
  expect(await scripts()).not.toContain("code-mirror");

  await page.getByText("5 L on tomatoes").click();
  await page.getByRole("slider", { name: "litres" }).fill("12");
  await page.getByText("12 L on tomatoes").waitFor();
  expect(await accessibilityFaults(page)).toEqual([]);
  await page.getByRole("button", { name: "Run", exact: true }).click();
  await page.getByRole("button", { name: "Save and start" }).click();
  await page.getByText("4 of 4").waitFor();
  await page.getByRole("textbox", { name: "Result" }).waitFor();
  expect(await scripts()).toContain("code-mirror");

  const client = createClient({ baseUrl: `${url}api` });
  const { items } = await client.runs.list();
  expect((await client.runs.get(items[0].id)).context.water).toEqual({ moisture: 34 });
  expect(page.faults).toEqual([]);
}, 120_000);
