import * as z from "zod";
import type { JsonObject } from "../../../model/json";
import { identifierSchema } from "../../../model/nodes/fields";
import { prioritySchema } from "../../../model/nodes/task";
import type { NodeError } from "../../../model/run";
import { pageSchema } from "../../records/collections";
import { writeOptionsSchema } from "../../records/request-checks";

/** What a schedule's author decides. */
export interface ScheduleFields {
  name: string | null;
  workflow_def_id: string;
  cron: string;
  timezone: string;
  inputs: JsonObject;
  material_id: string | null;
  target_node_id: string | null;
  priority: number;
  /** Days from a slot's local date to `%run.business_date%`: -1 is yesterday. */
  business_date_offset: number;
  /** "skip" passes over a slot while the previous run is active. */
  overlap: "skip" | "allow";
  /** How many of the slots that passed while no engine ran are still started: the newest. */
  catch_up: number;
  paused: boolean;
}

export interface Schedule extends ScheduleFields {
  id: string;
  /** Counts edits, and not runs. */
  version: number;
  /** Null while it is paused. */
  next_at: number | null;
  last_run_id: string | null;
  /** The business dates of backfills that are waiting their turn. */
  queued_dates: string[];
  created_at: number;
  updated_at: number;
}

export type SkipReason = "overlap" | "missed" | "paused" | "refused";

/** What became of one slot, or of one date of a backfill. */
export interface ScheduleSlot {
  scheduled_at: number;
  /** Set when the entry stands for every slot from `scheduled_at` to this one, at the end of a long gap. */
  until_at: number | null;
  business_date: string;
  workflow_def_id: string;
  status: "started" | "skipped";
  run_id: string | null;
  reason: SkipReason | null;
  /** Why the start was refused. */
  error: NodeError | null;
  backfill: boolean;
  recorded_at: number;
}

export const DEFAULT_FIELDS: Omit<ScheduleFields, "workflow_def_id" | "cron"> = {
  name: null,
  timezone: "UTC",
  inputs: {},
  material_id: null,
  target_node_id: null,
  priority: 0,
  business_date_offset: 0,
  overlap: "skip",
  catch_up: 1,
  paused: false,
};

const shortText = z.string().min(1).max(1000, "must have at most 1000 characters");
const date = z.iso.date("must be a date such as 2027-01-31");
const overlap = z.enum(["skip", "allow"]).nullish();
const LAST_SECOND = 253_402_300_799;

const fields = writeOptionsSchema.extend({
  name: shortText.nullish(),
  workflow_def_id: identifierSchema,
  cron: shortText,
  timezone: shortText.nullish(),
  inputs: z.custom<object>().nullish(),
  material_id: identifierSchema.nullish(),
  target_node_id: z.string().nullish(),
  priority: prioritySchema.nullish(),
  business_date_offset: z.int().min(-3660).max(3660).nullish(),
  overlap,
  catch_up: z.int().min(0).max(1000).nullish(),
  paused: z.boolean().nullish(),
});

// Ignored, so that what was read can be saved again.
const ignored = z.unknown().optional();
const stamps = {
  version: ignored,
  next_at: ignored,
  last_run_id: ignored,
  queued_dates: ignored,
  created_at: ignored,
  updated_at: ignored,
};

export const scheduleRequestSchemas = {
  "schedules.create": fields.extend({ id: identifierSchema.nullish(), ...stamps }),
  "schedules.update": fields
    .partial()
    .extend({ id: identifierSchema, expected_version: z.int().positive(), ...stamps }),
  "schedules.pause": writeOptionsSchema,
  "schedules.resume": writeOptionsSchema,
  "schedules.stopBackfill": writeOptionsSchema,
  "schedules.delete": writeOptionsSchema,
  "schedules.list": pageSchema.extend({ workflow_def_id: identifierSchema.nullish() }),
  "schedules.history": pageSchema,
  "schedules.backfill": writeOptionsSchema.extend({
    id: identifierSchema,
    from: date,
    to: date,
    /** "skip" runs one date after another, and "allow" starts them all. Default: the schedule's own. */
    overlap,
  }),
  "schedules.preview": z.strictObject({
    cron: shortText,
    timezone: shortText.nullish(),
    /** Unix seconds. Default now. */
    after: z.number().min(0).max(LAST_SECOND, "must be in Unix seconds, not milliseconds").nullish(),
    /** Default 5. */
    count: z.int().min(1).max(1000).nullish(),
  }),
};

type Schemas = typeof scheduleRequestSchemas;
export type CreateScheduleRequest = z.infer<Schemas["schedules.create"]>;
/** A field that is absent stays as it is, and one that is null goes back to its default. */
export type UpdateScheduleRequest = z.infer<Schemas["schedules.update"]>;
export type ScheduleQuery = z.infer<Schemas["schedules.list"]>;
export type BackfillRequest = z.infer<Schemas["schedules.backfill"]>;
export type PreviewRequest = z.infer<Schemas["schedules.preview"]>;
