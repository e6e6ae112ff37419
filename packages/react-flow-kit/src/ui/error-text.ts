import { getOwn } from "@fredica/core/model";
import { useAdvice } from "./error-messages";

/** The name of the call that some of the engine's messages start with, such as "runs.start: ". */
const CALL = /^[a-z]+(\.[a-zA-Z]+)+: /;

/**
 * Gives a function that words an error for whoever is at the screen: what to do, in their language, and then the
 * engine's own message where only that has the particulars. It takes a failed call's error, or a run's or a node's.
 */
export function useErrorTexts(): (error: unknown) => string {
  const { instead, before } = useAdvice();
  return (error) => {
    const { code, message = error } = Object(error);
    const particulars = String(message).replace(CALL, "");
    return (getOwn(instead, code) ?? [getOwn(before, code), particulars].filter(Boolean).join("\n")) as string;
  };
}

export function useErrorText(error: unknown): string {
  return useErrorTexts()(error);
}
