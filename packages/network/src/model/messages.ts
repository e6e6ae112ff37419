import { type Definition, getOwn, isObject, type Json, type JsonObject } from "@fredica/core/model";
import { type NamedInput, namedInputs } from "./named-inputs";

/** The input that is given the replies so far. */
export const NETWORK_OUTPUTS = "network_outputs";

/** What a workflow's steps are given. */
export interface Appetite {
  /** Null if it takes whatever there is. */
  wanted: Pick<NamedInput, "name" | "takesNull">[] | null;
  /** It names no inputs, but reads the replies. They grow, so no other such workflow is given them. */
  readsReplies?: boolean;
}

export function appetiteOf({ input_schema, nodes, output }: Definition): Appetite {
  const wanted = namedInputs(input_schema ?? null)?.map(({ name, takesNull }) => ({ name, takesNull }));
  if (wanted) return { wanted };
  return { wanted: null, readsReplies: JSON.stringify([input_schema, nodes, output]).includes(NETWORK_OUTPUTS) };
}

/** Whether an output ends its path. */
export function isEmptyOutput(output: Json): boolean {
  const isBlank = (value: Json): boolean => value === null || value === "";
  return isObject(output) ? Object.values(output).every(isBlank) : isBlank(output);
}

export interface InputSources {
  message: JsonObject;
  context: JsonObject;
  replies: Json[];
}

export function fillInputs(
  { wanted, readsReplies }: Appetite,
  { message, context, replies }: InputSources,
): JsonObject {
  if (wanted === null) return { ...context, ...message, ...(readsReplies && { [NETWORK_OUTPUTS]: replies }) };
  const fields = wanted.flatMap(({ name, takesNull }): [string, Json][] => {
    const offers = name === NETWORK_OUTPUTS ? [replies] : [getOwn(message, name), getOwn(context, name)];
    const value = offers.find((offer) => offer !== undefined && (offer !== null || takesNull));
    return value === undefined ? [] : [[name, value]];
  });
  return Object.fromEntries(fields);
}

export function wantsReplies({ wanted, readsReplies = false }: Appetite): boolean {
  return wanted?.some(({ name }) => name === NETWORK_OUTPUTS) ?? readsReplies;
}
