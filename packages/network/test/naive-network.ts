/**
 * The rules of a network run, written the plain way: async functions, a promise chain for each point, and nothing
 * stored. `perform(step)` gives each step's outcome. It shares no code with the machine.
 */
export function runNaively(network, limits, perform) {
  const run = { steps: [], replies: [], halt: null, firstFailure: null };
  const lines = new Map();
  const pending = [];
  const halt = (reason) => {
    run.halt ??= reason;
  };

  async function step(element, cause) {
    if (run.steps.length >= limits.steps) halt("network_run_step_limit");
    if (run.steps.filter(({ id }) => id === element.id).length >= limits.elementSteps)
      halt("network_run_element_limit");
    if (run.halt) return null;
    const record = { seq: run.steps.length + 1, id: element.id, cause };
    run.steps.push(record);
    const outcome = await perform(record);
    if (outcome === "fails" && !run.halt) run.firstFailure ??= record.seq;
    return outcome === "speaks" ? record.seq : null;
  }

  async function cross(link, cause) {
    const message = await step(link, cause);
    if (message === null) return;
    if (link.target_id === "in") run.replies.push(message);
    else deliver(link.target_id, message);
  }

  async function handle(pointId, cause) {
    const message = await step({ id: pointId }, cause);
    const links = message === null ? [] : network.links.filter(({ source_id }) => source_id === pointId);
    await Promise.all(links.map((link) => cross(link, message)));
  }

  function deliver(pointId, message) {
    const handled = Promise.resolve(lines.get(pointId)).then(() => handle(pointId, message));
    lines.set(pointId, handled);
    pending.push(handled);
  }

  const ended = (async () => {
    await cross(network.entries[0], null);
    for (const handled of pending) await handled;
    run.hasEnded = true;
  })();
  return Object.assign(run, { ended, stop: halt });
}
