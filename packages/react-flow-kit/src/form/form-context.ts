import type { Json, JsonSchema } from "@fredica/core/model";
import { type ComponentType, createContext, useContext } from "react";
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

export const FormContext = createContext<SchemaFormProps | null>(null);

export function useForm(): SchemaFormProps {
  return useContext(FormContext) as SchemaFormProps;
}
