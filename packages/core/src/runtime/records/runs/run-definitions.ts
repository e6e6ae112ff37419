import type { Definition, RunDefinitions } from "../../../model/definition";
import type { Library } from "../definitions/library";
import type { PinnedHeader } from "./run-codec";

/** Fresh copies of the versions that a run pinned. */
export async function definitionsOf(library: Library, { pins }: PinnedHeader): Promise<RunDefinitions> {
  const [definition, ...sub_workflows] = await Promise.all(pins.map((pin) => library.readVersion(pin)));
  return { definition: definition as Definition, sub_workflows };
}
