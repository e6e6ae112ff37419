import type { Json, JsonObject, JsonPath } from "@fredica/core/model";
import type { ComponentType } from "react";
import type { ControlProps } from "../ui/field";

interface FieldPlace {
  schema: JsonObject;
  path: JsonPath;
  /** Whose form it is: the task type in the editor, the workflow's id in a start form. */
  owner: string | undefined;
}

export interface FieldRendererProps extends FieldPlace {
  /** Spread these on the control, so that it has its label. */
  control: ControlProps;
  value: Json | undefined;
  /** `undefined` removes the field. */
  onChange(value: Json | undefined): void;
  readOnly: boolean;
}

/** Replaces the control of the fields that it matches. The form still draws the label, hint and error. */
export interface FieldRenderer {
  matches(field: FieldPlace): boolean;
  component: ComponentType<FieldRendererProps>;
}

export interface TemplateInputProps extends Omit<FieldRendererProps, "value" | "onChange"> {
  value: string;
  onChange(text: string): void;
  placeholder: string | undefined;
}

export interface FormProblem {
  path: JsonPath;
  message: string;
}
