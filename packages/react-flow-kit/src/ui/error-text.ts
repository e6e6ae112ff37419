import { getOwn } from "@fredica/core/model";
import { useAdvice } from "./error-messages";

/** The name of the call that some of the engine's messages start with, such as "runs.start: ". */
const CALL = /^[a-z]+(\.[a-zA-Z]+)+: /;
const MISSING_VALUE = /There is no value at (secrets\.)?(.+?)(?: \(|\. )/;

/** The engine's own words. */
export const messageOf = (error: unknown): string => String(Object(error).message ?? error).replace(CALL, "");

/**
 * Gives a function that words an error for whoever is at the screen: what to do, in their language, and then the
 * engine's own message where only that has the particulars. It takes a failed call's error, or a run's or a node's.
 */
export function useErrorTexts(): (error: unknown) => string {
  const { instead, before, noSecret, noValue } = useAdvice();
  return (error) => {
    const { code } = Object(error);
    const message = messageOf(error);
    const [, isSecret, missing] = (code === "template_unresolved" && MISSING_VALUE.exec(message)) || [];
    if (missing) return isSecret ? noSecret(missing) : noValue(missing);
    return (getOwn(instead, code) ?? [getOwn(before, code), message].filter(Boolean).join("\n")) as string;
  };
}

export function useErrorText(error: unknown): string {
  return useErrorTexts()(error);
}
