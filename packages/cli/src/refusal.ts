import { FredicaError } from "@fredica/core";

/** Something that the user must put right before the command can do anything. */
export class Refusal extends Error {
  constructor(
    readonly code: string,
    message: string,
    readonly details: Record<string, unknown> = {},
  ) {
    super(message);
  }
}

export function hasCode(error: unknown, ...codes: string[]): boolean {
  return (error instanceof FredicaError || error instanceof Refusal) && codes.includes(error.code);
}

/** For `catch`: gives undefined for an error with one of these codes. */
export function ignoring(...codes: string[]): (error: unknown) => undefined {
  return (error) => {
    if (!hasCode(error, ...codes)) throw error;
  };
}
