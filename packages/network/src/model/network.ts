import { identifierSchema, isObject, type JsonObject } from "@fredica/core/model";
import * as z from "zod";

const position = z.strictObject({ x: z.number(), y: z.number() }).nullish();
// What an element refers to may be absent or wrong, so that a half-drawn network can be saved.
const reference = identifierSchema.nullish();
const everyElement = { id: identifierSchema, label: z.string().nullish(), workflow_def_id: reference };

const entrySchema = z.strictObject({ ...everyElement, target_id: reference, enabled: z.boolean().nullish(), position });
const pointSchema = z.strictObject({ ...everyElement, position });
const linkSchema = z.strictObject({ ...everyElement, source_id: reference, target_id: reference });

export const networkSchema = z.strictObject({
  id: identifierSchema.nullish(),
  name: z.string().min(1).max(1000),
  description: z.string().nullish(),
  entries: z.array(entrySchema).nullish(),
  points: z.array(pointSchema).nullish(),
  links: z.array(linkSchema).nullish(),
  /** Default 1. */
  max_concurrent_runs: z.int().min(1).max(1000).nullish(),
  metadata: z.unknown().refine(isObject, "must be an object").meta({ type: "object" }).nullish(),
  // These are set on saving and ignored on the way in, so that what was read can be saved again.
  version: z.number().optional(),
  created_at: z.number().optional(),
  updated_at: z.number().optional(),
});

/** A network as its author writes it. */
export type NetworkInput = z.infer<typeof networkSchema>;

type WithoutNulls<Fields> = { [Name in keyof Fields]: Exclude<Fields[Name], null> };

export type NetworkEntry = WithoutNulls<z.infer<typeof entrySchema>>;
export type NetworkPoint = WithoutNulls<z.infer<typeof pointSchema>>;
export type NetworkLink = WithoutNulls<z.infer<typeof linkSchema>>;
export type ElementKind = "entry" | "point" | "link";

export interface NetworkContent {
  name: string;
  description?: string;
  entries: NetworkEntry[];
  points: NetworkPoint[];
  links: NetworkLink[];
  max_concurrent_runs?: number;
  metadata?: JsonObject;
}

export interface NetworkStamp {
  id: string;
  version: number;
  created_at: number;
  updated_at: number;
}

export type Network = NetworkContent & NetworkStamp;
export type NetworkSummary = NetworkStamp & Pick<NetworkContent, "name" | "description">;

/** What a version holds. `null` is the same as an absent field. */
export function contentOf(input: NetworkInput): NetworkContent {
  const { name, description, max_concurrent_runs, metadata } = input;
  return {
    ...withoutNulls({ name, description, max_concurrent_runs, metadata: metadata as JsonObject | null | undefined }),
    entries: (input.entries ?? []).map(withoutNulls),
    points: (input.points ?? []).map(withoutNulls),
    links: (input.links ?? []).map(withoutNulls),
  };
}

function withoutNulls<Fields extends object>(fields: Fields): WithoutNulls<Fields> {
  const present = Object.entries(fields).filter(([, value]) => value !== null && value !== undefined);
  return Object.fromEntries(present) as WithoutNulls<Fields>;
}
