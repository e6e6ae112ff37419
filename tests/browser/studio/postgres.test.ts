import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { postgresForTests } from "../../cluster/support/for-tests";
import { accessibilityFaults, launchBrowser, openPage, serveStudio } from "../support";

const database = postgresForTests();

const greeting = (name) => ({
  id: "greet",
  name: "Greet each",
  nodes: [
    { id: "greet", type: "TASK", task_type: "ECHO", for_each: "%inputs.people%", payload_tpl: name },
    { id: "send", label: "Send", type: "TASK", task_type: "ECHO" },
  ],
  edges: [{ source_node_id: "greet", target_node_id: "send" }],
});

test("on PostgreSQL with two workers, a typo is fixed and resumed, and another tab cannot repeat the work", async () => {
  const config = fileURLToPath(new URL("config.mjs", import.meta.url));
  const studio = await serveStudio({
    config,
    env: { FREDICA_DATABASE_URL: database.url },
    args: ["--concurrency", "0"],
  });
  studio.showLogOnFailure();
  onTestFinished(() => studio.stop());
  for (const stop of [studio.addWorker(), studio.addWorker()]) onTestFinished(stop);
  const { definitions, runs } = studio.client;
  await definitions.create(greeting("%item.name%"));
  const failed = await runs.start({ workflow_def_id: "greet", inputs: { people: [{ name: "Ada" }, { nick: "Bo" }] } });

  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const page = await openPage(browser, studio.link);
  const address = new URL(`/runs/${failed.id}`, studio.url).href;
  await page.goto(address);
  const other = await openPage(page.context(), address);
  const resume = (within) => within.getByRole("button", { name: "Resume", exact: true });
  await resume(other).waitFor();

  await definitions.update({ ...greeting("%item.name ?? item.nick%"), expected_version: 1 });
  await resume(page).click();
  await page.getByLabel("The newest version").waitFor();
  expect(await accessibilityFaults(page)).toEqual([]);
  await resume(page.getByRole("dialog")).dblclick();
  await page.locator(".fr-run-header").getByText("Completed").waitFor();
  const { context, nodes } = await runs.get(page.url().split("/").at(-1));
  expect(context.greet).toEqual(["Ada", "Bo"]);
  expect(nodes.filter(({ inherited }) => inherited).map(({ node_def_id }) => node_def_id)).toEqual(["greet[0]"]);

  await other.getByText("A later run has carried this one on").waitFor();
  expect(await resume(other).count()).toBe(0);
  await other.getByRole("link", { name: "Runs" }).click();
  await other.getByText("Carried on").waitFor();
  await other.getByLabel("Status").selectOption("Failed");
  await other.getByText("No run matches").waitFor();
  expect([...page.faults, ...other.faults]).toEqual([]);
}, 120_000);
