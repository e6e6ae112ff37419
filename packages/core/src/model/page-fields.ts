import * as z from "zod";

/** What every list takes. */
export const pageFields = { cursor: z.string().nullish(), limit: z.int().min(1).max(1000).nullish() };
