import { startHost, TENANT } from "./host.js";

/** All that the public API tells of a store, as flat JSON. It changes no run. */
export async function readAll(store) {
  const { engine, networks, models, stop } = await startHost(store, { concurrency: 0 });
  const found = {};
  try {
    for (const { id } of (await engine.runs.list({ limit: 100 })).items) {
      found[`run ${id}`] = await engine.runs.get(id);
      if (found[`run ${id}`].completed_at === null) continue;
      found[`events ${id}`] = [];
      for await (const event of engine.runs.events(id)) found[`events ${id}`].push(event);
    }
    for (const [owner, api] of Object.entries({ host: engine, [TENANT]: engine.forTenant(TENANT) })) {
      for (const { id } of (await api.definitions.list({ limit: 100 })).items) {
        for (const { version } of (await api.definitions.versions(id)).items) {
          found[`${owner} workflow ${id} ${version}`] = await api.definitions.get(id, { version });
        }
      }
      found[`${owner} secrets`] = (await api.secrets.list()).items;
    }
    for (const schedule of (await engine.schedules.list()).items) {
      found[`schedule ${schedule.id}`] = { schedule, history: (await engine.schedules.history(schedule.id)).items };
    }
    for (const { id } of (await networks.list()).items) found[`network ${id}`] = await networks.get(id);
    for (const { id } of (await networks.runs.list()).items) found[`network run ${id}`] = await networks.runs.get(id);
    found.models = (await models.list()).items;
    found.documents = (await engine.documents.list("notes")).items;
    return JSON.parse(JSON.stringify(found));
  } finally {
    await stop();
  }
}
