import { identifierSchema } from "@fredica/core/internal";
import * as z from "zod";
import { modelFields } from "./model";

/** The engine stores no shorter secret, as it could not mask one without garbling other text. */
const SHORTEST_KEY = 8;
const CREDENTIAL_NAME = /key|token|secret|pass|auth|^sig|^code$/i;

const { api_key, headers, base_url } = modelFields.shape;
const writeOptions = z.strictObject({ request_id: identifierSchema.nullish() });

export const publicFields = modelFields.omit({ api_key: true, headers: true }).extend({
  id: identifierSchema,
  /** Workflows that name no model get this one. Setting it clears it on the others of its kind. */
  is_default: z.boolean().default(false),
});

const stamp = z.object({
  version: z.int(),
  updated_at: z.number(),
  has_api_key: z.boolean(),
  header_names: z.array(z.string()),
});

const savedModel = publicFields.extend({ ...stamp.shape, base_url: z.string() });

const saveRequest = publicFields.extend({
  // These are ignored, so that what was listed can be saved again.
  ...stamp.partial().shape,
  ...writeOptions.shape,
  base_url: base_url.refine(
    (url) => !url || ![...new URL(url).searchParams.keys()].some((key) => CREDENTIAL_NAME.test(key)),
    "It is shown to whoever lists the models, so put credentials in api_key or headers",
  ),
  /** Absent or empty keeps the stored key, and null removes it. */
  api_key: api_key
    .unwrap()
    .refine(
      (key) => key === "" || key.length >= SHORTEST_KEY,
      `Must have ${SHORTEST_KEY} characters or more. Leave it out if the service needs no key`,
    )
    .nullish(),
  /** Kept secret like the key. Absent keeps them, and null removes them. */
  headers: headers.unwrap().nullish(),
  /** Refuses the save unless the stored model has this version. 0 means that it must be new. */
  expected_version: z.int().nonnegative().nullish(),
});

export const savedModelSchemas = {
  savedModel,
  saveRequest,
  deleteRequest: writeOptions.extend({ id: identifierSchema }),
};

/** A saved model as it is listed: all but its key and the values of its headers. */
export type SavedModel = z.output<typeof savedModel>;
export type SaveModelRequest = z.input<typeof saveRequest>;
