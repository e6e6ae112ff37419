import { expect, it, onTestFinished } from "vitest";
import { drive } from "./editor-support/driver";
import { chain } from "./editor-support/host";
import { eventually, sharedPage } from "./editor-support/shared-page";
import { backedUp, backupNames } from "./support";

const world = sharedPage();
let pairs = 0;

/** Two customers, who each have a workflow and a network with the id "same". */
async function customers() {
  const tenants = [`acme${++pairs}`, `globex${pairs}`];
  for (const name of tenants) {
    await world.engine.forTenant(name).definitions.create(chain({ id: "same", name }));
    await world.networks.forTenant(name).save({ id: "same", name, expected_version: 0 });
  }
  return tenants;
}

const render = (scene) => world.page.evaluate((value) => window.show(value), { editors: [], ...scene });
const valueIn = (label) => eventually(() => world.page.getByLabel(label).inputValue());
const save = () => world.page.getByRole("button", { name: "Save", exact: true }).click();

const WORKFLOW = { editors: [{ definitionId: "same" }] };
const EDITORS = [
  ["Workflow name", WORKFLOW, (tenant) => world.engine.forTenant(tenant).definitions.get("same")],
  [
    "Network name",
    { other: { component: "NetworkEditor", networkId: "same" } },
    (tenant) => world.networks.forTenant(tenant).get("same"),
  ],
];

it.each(EDITORS)("%s: another customer's client opens their own document", async (label, scene, stored) => {
  const [acme, globex] = await customers();
  await render({ ...scene, token: acme });
  await world.page.getByLabel(label).fill("Acme's plan");
  await render({ ...scene, token: globex, restyle: true });
  await valueIn(label).toBe(globex);
  await world.page.getByLabel(label).fill("Globex's plan");
  await save();
  await eventually(() => stored(globex)).toMatchObject({ name: "Globex's plan" });
  expect(await stored(acme)).toMatchObject({ name: acme });
});

it.each(EDITORS)("%s: an equal client, or a renewed token, keeps the work", async (label, scene, stored) => {
  const [acme] = await customers();
  const { page } = world;
  await render({ ...scene, token: acme });
  await page.getByLabel(label).fill("Mine");
  for (const token of [acme, acme, "expired"]) await render({ ...scene, token, restyle: true });
  // Whose client that is cannot be told, so the work is neither shown nor dropped.
  await page.getByText("You are signed out.").waitFor();
  expect(await page.getByLabel(label).isVisible()).toBe(false);

  await render({ ...scene, token: `${acme}.renewed`, restyle: true });
  const sent = page.waitForRequest(/UpdateRoute|SaveRoute/);
  await save();
  expect((await sent).headers().token).toBe(`${acme}.renewed`);
  await eventually(() => stored(acme)).toMatchObject({ name: "Mine" });
  // The browser logs each 401.
  page.faults.length = 0;
});

it("does not save once the same client has come to speak for another customer", async () => {
  const [acme, globex] = await customers();
  const context = world.page.context();
  const signIn = (value) => context.addCookies([{ name: "token", value, url: world.url }]);
  onTestFinished(() => context.clearCookies());
  await signIn(acme);
  const editor = await world.show(WORKFLOW);
  await editor.frame.getByLabel("Workflow name").fill("Acme's plan");
  await signIn(globex);
  await save();
  await editor.frame.getByText("signed in to another account").waitFor();
  expect(await world.engine.forTenant(globex).definitions.get("same")).toMatchObject({ name: globex });

  await signIn(acme);
  await save();
  await eventually(() => world.engine.forTenant(acme).definitions.get("same")).toMatchObject({ name: "Acme's plan" });
});

it("offers unsaved work only in the account that it was done in, even under one recoveryKey", async () => {
  const [acme, globex] = await customers();
  const scene = { ...WORKFLOW, recoveryKey: "everyone" };
  const name = world.page.getByLabel("Workflow name");
  await render({ ...scene, token: acme });
  await name.fill("Acme's plan");
  await backedUp(world.page, "Acme's plan");
  await render({ ...scene, token: globex, restyle: true });
  await valueIn("Workflow name").toBe(globex);
  await name.fill("Globex's plan");
  await backedUp(world.page, "Globex's plan");

  // Globex's is newer, so it would come first.
  await render({ ...scene, token: acme, restyle: true });
  await drive(world.page).button("Restore").click();
  await valueIn("Workflow name").toBe("Acme's plan");
});

it("stores nothing after a sign-out, not even the edit just before it", async () => {
  const [acme] = await customers();
  const { page } = world;
  const name = page.getByLabel("Workflow name");
  await render({ ...WORKFLOW, token: acme, recoveryKey: "leaving" });
  await name.fill("Secret");
  await backedUp(page, "Secret");
  await name.fill("Secret plan");
  await page.evaluate(() => window.forgetUnsavedWork("leaving"));
  await render({ ...WORKFLOW, token: acme, recoveryKey: "next" });
  await name.fill("Next");
  await backedUp(page, "Next");
  expect(await backupNames(page)).not.toContain("Secret plan");
});

it.each(["WorkflowDefListPage", "NetworkList", "OwnNames"])("%s shows the new customer's", async (component) => {
  const [acme, globex] = await customers();
  await render({ other: { component }, token: acme });
  await world.page.getByText(acme).waitFor();
  await render({ other: { component }, token: globex, restyle: true });
  await world.page.getByText(globex).waitFor();
  expect(await world.page.getByText(acme).count()).toBe(0);
});
