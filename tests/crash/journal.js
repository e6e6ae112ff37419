// What the outside world has seen, kept outside the database. One appending write is whole, and outlives the process.
import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { CAPACITIES } from "./packages.js";

const fileIn = (folder) => join(folder, "journal.jsonl");

export const openJournal = (folder) => (entry) => appendFileSync(fileIn(folder), `${JSON.stringify(entry)}\n`);

export function readJournal(folder) {
  const lines = readFileSync(fileIn(folder), "utf8").trimEnd().split("\n");
  return lines.map((line) => JSON.parse(line));
}

export const isInterruption = ({ type, error }) => type === "node.interrupted" || error?.code === "task_interrupted";

/** What the journal and the stored runs disagree on. `runs` gives each run's `{ run, events }` by its id. */
export function auditJournal(journal, runs) {
  const violations = [...lostPromises(journal, runs), ...repeatedStarts(runs)];
  return violations.length > 0 ? violations : [...overfullResources(journal, runs)];
}

/** A start that is sent again has the same material. */
function* repeatedStarts(runs) {
  const seen = new Set();
  for (const [id, { run }] of runs) {
    if (seen.has(run.material_id)) yield `${id} is the second run of one request`;
    seen.add(run.material_id);
  }
}

function* lostPromises(journal, runs) {
  for (const { call, acknowledged, answered, status, fault, ...rest } of journal) {
    const id = acknowledged ?? answered?.run_id ?? (call ?? rest.returned ?? rest.send)?.runId;
    const run = runs.get(id)?.run;
    const result = answered && run?.nodes.find(({ node_def_id }) => node_def_id === answered.node_id)?.result;
    if (fault) yield `An engine reported: ${fault}`;
    else if (!run) yield `${id} was acknowledged or worked on, and is not stored`;
    else if (status && status !== run.status) yield `${id} was ${status}, and is no longer`;
    else if (answered && result?.value !== answered.value.value) yield `${id} lost an answer to ${answered.node_id}`;
  }
}

/** On a busy machine a process may miss its lease or hear late of a cancel, so only attempts that ended by themselves count. */
function* overfullResources(journal, runs) {
  const nameOf = ({ runId, nodeId, attempt }) => `${runId} ${nodeId} #${attempt}`;
  const returns = new Set(journal.flatMap(({ returned }) => (returned ? nameOf(returned) : [])));
  const endedByItself = ({ runId, nodeId, attempt }) => {
    const events = runs.get(runId).events.filter(({ node_id }) => node_id === nodeId);
    const later = events.slice(events.findIndex((event) => event.attempt === attempt));
    const end = later.find(({ type }) => /completed|failed|retrying|interrupted|cancelled/.test(type));
    return end.type !== "node.cancelled" && !isInterruption(end);
  };
  const users = new Map();
  for (const { call, returned, resources } of journal) {
    if (returned) users.delete(nameOf(returned));
    if (!call || !returns.has(nameOf(call)) || !endedByItself(call)) continue;
    // Tenants share only the names that are declared.
    const { tenant_id } = runs.get(call.runId).run;
    const names = resources.map((name) => (name in CAPACITIES ? name : `${name} of ${tenant_id}`));
    users.set(nameOf(call), names);
    for (const name of names) {
      const count = [...users.values()].filter((held) => held.includes(name)).length;
      if (count > (CAPACITIES[name] ?? 1)) yield `${nameOf(call)} made ${count} users of ${name}`;
    }
  }
}
