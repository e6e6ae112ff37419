import type { Definition, DefinitionContent, DefinitionStamp, DefinitionSummary } from "../../../model/definition";
import type { StoredDocument } from "../../ports/store";
import { type Head, nodeFieldValues, type Owner, type Pin } from "./library";

export function headDocument(head: Head): StoredDocument {
  return {
    collection: `definitions/${head.owner}`,
    id: head.summary.id,
    version: head.revision,
    body: JSON.stringify(head),
  };
}

export interface NewVersion extends Pick<DefinitionStamp, "id" | "source_type" | "parent_def_id"> {
  readonly owner: Owner;
  readonly content: DefinitionContent;
  readonly draft?: boolean | undefined;
  readonly seen?: readonly string[];
  /** Absent if it stays as it is. */
  readonly base?: number | undefined;
}

/** The version that follows `previous`, and the documents that store it. */
export function nextVersion(
  previous: Head | undefined,
  { owner, id, source_type, parent_def_id, content, draft, seen, base }: NewVersion,
  at: number,
): {
  pin: Pin;
  definition: Definition;
  summary: DefinitionSummary;
  documents: [version: StoredDocument, ...others: StoredDocument[]];
} {
  const version = (previous?.summary.version ?? 0) + 1;
  const living = previous?.deleted ? undefined : previous;
  const created_at = living?.summary.created_at ?? at;
  const stamp = { id, version, source_type, parent_def_id, ...(draft && { draft }), created_at, updated_at: at };
  const { name, description } = content;
  const uses = nodeFieldValues(content, "sub_def_id");
  const head: Head = {
    owner,
    revision: (previous?.revision ?? 0) + 1,
    summary: {
      ...stamp,
      name: typeof name === "string" ? name : "",
      ...(typeof description === "string" && { description }),
    },
    runnable: draft ? (living?.runnable ?? null) : { version, uses },
    uses,
    seen,
    base: base ?? living?.base,
  };
  const definition = { ...{ id }, ...content, ...stamp };
  const body = JSON.stringify(definition);
  return {
    pin: [owner, id, version],
    definition,
    summary: head.summary,
    documents: [
      { collection: `versions/${owner}`, id: `${id}@${version}`, version: 1, body },
      { collection: `summaries/${owner}`, id: `${id}@${version}`, version: 1, body: JSON.stringify(head.summary) },
      headDocument(head),
    ],
  };
}
