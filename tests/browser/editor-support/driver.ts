/** What a user sees of one editor on the page, and does to it. `index` is its number, or its locator. */
export function drive(page, index = 0) {
  const root = typeof index === "number" ? page.locator(`[data-editor="${index}"]`) : index;
  const frame = root.locator(".fr-editor-frame:not([data-hidden])");
  const node = (id) => frame.locator(`.react-flow__node[data-id="${id}"]`);
  const panel = frame.locator(".fr-panel");
  const dialog = root.getByRole("dialog");
  const idsOf = (selector) => frame.locator(selector).evaluateAll((all) => all.map(({ dataset }) => dataset.id));
  const centreOf = async (locator) => {
    if (Array.isArray(locator)) return locator;
    // Hovering waits until it has stopped moving.
    await locator.hover({ trial: true });
    const { x, y, width, height } = await locator.boundingBox();
    return [x + width / 2, y + height / 2];
  };
  return {
    root,
    frame,
    node,
    panel,
    dialog,
    canvas: frame.getByRole("application"),
    notice: frame.locator('[role="status"] > .fr-editor-notice'),
    nodeIds: () => idsOf(".react-flow__node"),
    edgeIds: () => idsOf(".react-flow__edge"),
    selected: () => idsOf(".react-flow__node.selected"),
    button: (name) => frame.getByRole("button", { name, exact: true }).first(),
    field: (name) => panel.getByRole("textbox", { name, exact: true }),
    handle: (id, side) => node(id).locator(`[data-handleid="${side}"]`),
    port: (id, side, name) => node(id).locator(`[data-side="${side}"] > [title^="${name}"] > .react-flow__handle`),
    select: (id) => node(id).click({ position: { x: 30, y: 8 } }),
    answer: (name) => dialog.getByRole("button", { name, exact: true }).first().click(),
    async menu(name, more = "More") {
      await this.button(more).click();
      await root.getByRole("menuitem", { name }).click();
    },
    /** Each end is a locator, or a point of the page. */
    async drag(from, to, whileHeld = async () => {}) {
      const [start, end] = [await centreOf(from), await centreOf(to)];
      await page.mouse.move(...start);
      await page.mouse.down();
      await page.mouse.move(...end, { steps: 4 });
      await whileHeld();
      await page.mouse.up();
    },
    /** Searches the list in the open dialog, and takes its best match. */
    async pick(query) {
      await dialog.getByRole("combobox").fill(query);
      await page.keyboard.press("Enter");
    },
    /** Takes a name from the suggestions under the cursor. */
    async suggestion(name) {
      // The list takes no click while it catches up with the last key.
      const current = root.locator(".fr-suggestions:not(.cm-tooltip-autocomplete-disabled)");
      await current.locator(".cm-completionLabel").getByText(name, { exact: true }).click();
    },
    value: () => page.evaluate((at) => window.host.editors[at].value, index),
  };
}

/** Replaces what the page shows, and waits for the first editor's canvas. */
export async function show(page, scene) {
  await page.evaluate((value) => window.show(value), scene);
  const editor = drive(page);
  await editor.canvas.waitFor();
  return editor;
}
