export type { FieldRenderer, FieldRendererProps, FormProblem, TemplateInputProps } from "./field-renderer";
export { JsonInput } from "./json-input";
export { SchemaForm, type SchemaFormProps } from "./schema-form";
export { type CheckedForm, useCheckedForm } from "./use-checked-form";
