import type { Json, JsonPath } from "@fredica/core/model";
import getDefaultRegistry from "@rjsf/core/lib/getDefaultRegistry.js";
import { createSchemaUtils, type Registry, type RJSFSchema, toFieldPathId } from "@rjsf/utils";
import { type ReactNode, useId, useMemo } from "react";
import { AnyField } from "./any-field";
import type { SchemaFormProps } from "./form-context";
import { FormContext } from "./form-context";
import { listTemplates } from "./list-templates";
import { setAt } from "./set-at";
import { branchValidator } from "./validator";

const ignore = (): void => {};

/**
 * The library's fields, without its `Form`: that one keeps its own copy of the value and writes defaults into it,
 * which would change a workflow that was only looked at.
 */
export function Fields(props: SchemaFormProps): ReactNode {
  const idPrefix = useId();
  const registry = useMemo((): Registry => {
    const rootSchema = (typeof props.schema === "object" ? props.schema : {}) as RJSFSchema;
    const base = getDefaultRegistry();
    return {
      ...base,
      rootSchema,
      schemaUtils: createSchemaUtils(branchValidator, rootSchema, { emptyObjectFields: "skipDefaults" }),
      fields: { ...base.fields, SchemaField: AnyField },
      templates: { ...base.templates, ...listTemplates },
      globalFormOptions: { ...base.globalFormOptions, idPrefix },
    };
  }, [props.schema, idPrefix]);
  // The library marks a removed key with a symbol of its own.
  const change = (value: Json | symbol | undefined, path: JsonPath): void =>
    props.onChange(setAt(props.value, path, typeof value === "symbol" ? undefined : value));
  return (
    <FormContext.Provider value={props}>
      <AnyField
        name=""
        registry={registry}
        schema={registry.rootSchema}
        fieldPathId={toFieldPathId("", registry.globalFormOptions)}
        formData={props.value}
        onChange={change}
        onBlur={ignore}
        onFocus={ignore}
      />
    </FormContext.Provider>
  );
}
