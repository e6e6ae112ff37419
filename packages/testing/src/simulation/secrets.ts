import type { TaskContext } from "@fredica/core";
import { isPassing } from "./passing-errors";
import type { SecretWrite, World } from "./world";

export const OLD_KEY = "the key that is being retired, 0123456789";
export const NEW_KEY = "the key that is taking its place, 0123456789";
/** Every value begins with it. */
export const SECRET_PREFIX = "hush-hush-";
export const NAMES = ["token", "other"];

/** Reads a secret and logs it. It must be a value that no later one had replaced when the read began. */
export async function readSecret(world: World, task: TaskContext, name = world.dice.among(NAMES)): Promise<void> {
  const beganAt = world.timeline.steps;
  const writes = (): SecretWrite[] =>
    world.secretWrites.filter((write) => write.name === name && write.tenantId === task.tenantId);
  const fail = (detail: string): void => world.violate("a task reads a secret's newest value", `${name}: ${detail}`);
  try {
    const value = await task.secret(name);
    task.log(`Attempt ${task.attempt} read ${name} as ${value}`);
    task.log(`Attempt ${task.attempt} saw it begin with ${value?.slice(0, SECRET_PREFIX.length)}`);
    for (const token of `${value}. `.match(/.{1,3}/g) ?? []) task.emit(token);
    const read = writes().find((write) => write.value === value);
    if (!read || writes().some((it) => it.askedAt > read.answeredAt && it.answeredAt < beganAt)) fail(`${value}`);
  } catch (error) {
    const { cause = error } = error as Error;
    if (!isPassing(cause)) fail(String(cause));
  }
}

/** Does an effect for each secret, under a key that holds it. */
export async function sendToEach(world: World, task: TaskContext): Promise<void> {
  for (const name of NAMES) {
    const receipt = await task.once(`send ${await task.secret(name)}`, () => name);
    if (receipt !== name) world.violate("effects whose keys differ are apart", `${name} got the receipt of ${receipt}`);
  }
}
