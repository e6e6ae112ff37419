import * as z from "zod";
import type { DefinitionContent, DefinitionInput } from "../../../model/definition";
import { identifierSchema } from "../../../model/nodes/fields";
import { pageFields } from "../../../model/page-fields";
import { pageSchema } from "../../records/collections";
import { type WriteOptions, writeOptionsSchema } from "../../records/request-checks";

const version = z.int().positive();
const saveOptions = writeOptionsSchema.extend({ draft: z.boolean().nullish() });
const versionChoice = z.strictObject({ version: version.nullish() });

/** Those of `create` and `update` leave the workflow's own fields to validation, as a draft may break them. */
export const definitionRequestSchemas = {
  "definitions.create": saveOptions.loose(),
  "definitions.get": versionChoice,
  "definitions.list": z.strictObject({
    ...pageFields,
    source_type: z.enum(["system", "user", "system_fork"]).nullish(),
    /** Only the workflows with a slot that holds this one, in their newest version or in the one that runs. */
    uses: identifierSchema.nullish(),
  }),
  "definitions.update": saveOptions.extend({ id: identifierSchema, expected_version: version }).loose(),
  "definitions.fork": writeOptionsSchema.extend({ id: identifierSchema.nullish(), name: z.string().min(1).nullish() }),
  "definitions.delete": writeOptionsSchema,
  "definitions.versions": pageSchema,
  "definitions.diff": z.strictObject({ id: identifierSchema, from_version: version, to_version: version.nullish() }),
  "definitions.restore": saveOptions.extend({ id: identifierSchema, version, expected_version: version }),
  "definitions.export": versionChoice,
  "definitions.import": saveOptions.extend({
    /** What `export` gave, or a plain workflow, or the JSON of either, as text or bytes. */
    file: z.unknown().refine((file): boolean => file !== undefined),
    /** For the main workflow, in place of the id that the file gives it. */
    id: identifierSchema.nullish(),
    /** What to do when an id belongs to a workflow that differs. Default "refuse". */
    on_conflict: z.enum(["refuse", "copy", "replace"]).nullish(),
  }),
  "definitions.upgradeFork": saveOptions.extend({
    expected_version: version.nullish(),
    /** Slots that give up the fork's choice for the parent's. */
    reset_slots: z.array(z.string()).nullish(),
  }),
};

type Request<Call extends string> = z.infer<
  (typeof definitionRequestSchemas)[`definitions.${Call}` & keyof typeof definitionRequestSchemas]
>;

interface SaveOptions extends WriteOptions {
  /** Saves a version even if it has errors. A draft never runs. */
  draft?: boolean;
}

export type CreateDefinitionRequest = DefinitionInput & SaveOptions;
/** A field that is absent stays as it is, and one that is null is cleared. */
export type UpdateDefinitionRequest = { id: string; expected_version: number } & SaveOptions & {
    [Field in keyof DefinitionContent]?: DefinitionInput[Field] | null;
  };
/** `id` and `name` are those of the new fork. */
export type ForkOptions = Request<"fork">;
export type DefinitionQuery = Request<"list">;
export type VersionChoice = Request<"get">;
export type DiffRequest = Request<"diff">;
export type RestoreRequest = Request<"restore">;
export type ImportRequest = Request<"import">;
export type UpgradeForkOptions = Request<"upgradeFork">;
