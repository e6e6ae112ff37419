import type { Json, JsonSchema } from "@fredica/core/model";
import { type ComponentType, lazy, type ReactNode, Suspense } from "react";
import { Spinner } from "../ui/feedback";
import type { FieldRenderer, FormProblem, TemplateInputProps } from "./field-renderer";

export interface SchemaFormProps {
  schema: JsonSchema | undefined;
  value: Json | undefined;
  /** Only the edited field changes: no default is filled in, and fields that the schema lacks are kept. */
  onChange(value: Json | undefined): void;
  /** Names the control when the whole value is one field. */
  label: string;
  readOnly?: boolean;
  /** Shown under their fields. */
  problems?: readonly FormProblem[];
  /** Puts a long run of optional fields behind "More options". */
  foldOptional?: boolean;
  /** Handed to field renderers. */
  owner?: string;
  /** Tried after the provider's. */
  renderers?: readonly FieldRenderer[];
  /** With it, text is typed in this control, and any other field can be switched to hold a template. */
  templateInput?: ComponentType<TemplateInputProps>;
}

const Fields = lazy(async () => ({ default: (await import("./fields")).Fields }));

/** Controls for a JSON Schema. It renders no `form` element, and its code is loaded when first shown. */
export function SchemaForm(props: SchemaFormProps): ReactNode {
  return (
    <Suspense fallback={<Spinner />}>
      <Fields {...props} />
    </Suspense>
  );
}
