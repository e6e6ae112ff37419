export type { FieldRenderer, FieldRendererProps } from "./field-renderer";
export { SchemaForm, type SchemaFormProps } from "./schema-form";
export { useCheckedForm } from "./use-checked-form";
