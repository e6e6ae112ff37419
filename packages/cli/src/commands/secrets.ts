import type { HostOptions } from "../host/host-options";
import { withRecords } from "../host/open-engine";
import { secretVariableOf } from "../host/secret-variable";
import { Refusal } from "../refusal";
import { counted } from "../terminal/counted";
import { printList, readPages } from "../terminal/listing";
import { readSecret } from "../terminal/prompt";
import { tellWarning } from "../terminal/report-error";
import { confirm } from "../terminal/streams";
import { formatTime } from "../terminal/times";

export function list(options: HostOptions): Promise<void> {
  return withRecords(options, async ({ secrets }) => {
    // These are the keys of saved models and of the speech service, which go when those go.
    const all = (await readPages((page) => secrets.list(page))).filter(
      ({ name }) => !/^(llm|transcriber)\//.test(name),
    );
    printList(
      all,
      {
        columns: { NAME: ({ name }) => name, UPDATED: ({ updated_at }) => formatTime(updated_at) },
        ifNone: "No secrets.",
      },
      options.json,
    );
  });
}

export async function set(name: string, options: HostOptions): Promise<void> {
  // Otherwise the value would be stored in the clear, as part of a name.
  if (name.includes("=")) {
    throw new Refusal("invalid_arguments", "Give only the secret's name. Type its value at the prompt, or pipe it in.");
  }
  return withRecords(options, async ({ secrets }) => {
    confirm(options, await secrets.set(name, await readSecret("The value")), `Stored ${name}.`);
    const variable = secretVariableOf(name);
    if (process.env[variable] !== undefined)
      tellWarning(`${variable} is set too, and the stored value now takes its place.`);
  });
}

export function remove(name: string, options: HostOptions): Promise<void> {
  return withRecords(options, async ({ secrets }) => {
    await secrets.delete(name);
    confirm(options, { name }, `Deleted ${name}.`);
  });
}

export function rotate(options: HostOptions): Promise<void> {
  return withRecords(options, async ({ secrets }) => {
    const answer = await secrets.rotate();
    confirm(options, answer, `Encrypted ${counted(answer.rotated, "secret")} again. Only the first key is needed now.`);
  });
}
