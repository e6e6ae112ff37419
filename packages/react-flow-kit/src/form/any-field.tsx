import { hasPlaceholder, type Json, type JsonObject } from "@fredica/core/model";
import { ADDITIONAL_PROPERTY_FLAG, type FieldProps, RJSF_REF_CYCLE_KEY, type RJSFSchema } from "@rjsf/utils";
import { Braces, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useKit } from "../provider/fredica-provider";
import { IconButton } from "../ui/button";
import { ErrorNotice } from "../ui/feedback";
import { type ControlProps, Field } from "../ui/field";
import { canShow, kindOf, narrowed } from "./field-kind";
import { useForm } from "./form-context";
import { useTexts } from "./messages";
import { placeholderOf, ValueControl } from "./value-control";

/** A schema may refer to itself, so an empty object this deep is not unfolded. */
const DEEPEST_EMPTY_OBJECT = 3;

/** A field's schema with its references followed. What cannot be followed takes any JSON. */
function resolve({ schema, formData, registry, fieldPathId }: FieldProps): RJSFSchema {
  if (typeof schema !== "object" || RJSF_REF_CYCLE_KEY in schema) return {};
  try {
    const resolved = registry.schemaUtils.retrieveSchema(schema, formData);
    const isTooDeep = formData == null && fieldPathId.path.length > DEEPEST_EMPTY_OBJECT;
    return isTooDeep && kindOf(narrowed(resolved, undefined)) === "object" ? {} : resolved;
  } catch {
    return {};
  }
}

/** Draws one field of any type: its label, and its control, its children or a template in their place. */
export function AnyField(props: FieldProps): ReactNode {
  const { registry, name, required, fieldPathId } = props;
  const { path } = fieldPathId;
  const value = props.formData as Json | undefined;
  const texts = useTexts();
  const { templateInput: TemplateInput, owner, readOnly = false, problems = [], renderers = [], ...form } = useForm();
  const { fieldRenderers, translate } = useKit();
  const [wantsTemplate, setWantsTemplate] = useState(false);

  const resolved = resolve(props);
  const schema = narrowed(resolved, value);
  const place = { schema: resolved as JsonObject, path, owner };
  const Custom = [...fieldRenderers, ...renderers].find((renderer) => renderer.matches(place))?.component;
  const kind = canShow(kindOf(schema), value) ? kindOf(schema) : "json";
  const holdsTemplate = typeof value === "string" && hasPlaceholder(value);
  const isAlwaysTemplate = kind === "text" && !Custom;
  const isTemplate =
    TemplateInput && (isAlwaysTemplate || holdsTemplate || (wantsTemplate && typeof (value ?? "") === "string"));
  const isGroup = !isTemplate && !Custom && (kind === "object" || kind === "list");
  const isNamedByUser = ADDITIONAL_PROPERTY_FLAG in Object(props.schema);
  const last = path.at(-1);
  const shown = (text: string | undefined): string | undefined => text && translate(text, name);
  const label =
    shown(resolved.title) ??
    (typeof last === "number" ? `${path.at(-2) ?? form.label} ${last + 1}` : name || form.label);
  const change = (next: Json | undefined): void => props.onChange(next, path);

  const error = problems
    .filter((problem) => {
      if (!path.every((step, depth) => String(step) === String(problem.path[depth]))) return false;
      const child = problem.path[path.length];
      return !isGroup || child === undefined || (kind === "object" && !schema.properties?.[child]);
    })
    .map((problem) => problem.message)
    .join(" ");

  const Group = registry.fields[kind === "list" ? "ArrayField" : "ObjectField"];
  const children = isGroup && Group && <Group {...props} title={label} schema={schema} formData={value ?? undefined} />;
  if (children && path.length === 0) {
    return (
      <>
        {children}
        <ErrorNotice error={error} />
      </>
    );
  }

  const controlFor = (control: ControlProps): ReactNode => {
    const shared = { ...place, control, readOnly };
    if (isTemplate) {
      const type = (text: string): void => {
        // Half a placeholder is still meant as a template.
        setWantsTemplate(true);
        change(text === "" ? undefined : text);
      };
      return (
        <TemplateInput {...shared} value={String(value ?? "")} onChange={type} placeholder={placeholderOf(schema)} />
      );
    }
    if (Custom) return <Custom {...shared} value={value} onChange={change} />;
    if (!children) return <ValueControl {...shared} kind={kind} schema={schema} value={value} onChange={change} />;
    return (
      <fieldset className="fr-form-group" {...control}>
        {children}
      </fieldset>
    );
  };
  const switchTemplate = (): void => {
    setWantsTemplate(!isTemplate);
    if (value !== undefined && (isTemplate || typeof value !== "string")) change(undefined);
  };
  const actions = !readOnly && (
    <>
      {TemplateInput && !isAlwaysTemplate && (
        <IconButton
          size="small"
          icon={Braces}
          label={texts.templateFor(label)}
          aria-pressed={!!isTemplate}
          onClick={switchTemplate}
        />
      )}
      {isNamedByUser && (
        <IconButton size="small" icon={X} label={texts.remove(name)} onClick={() => props.onRemoveProperty?.()} />
      )}
    </>
  );
  const keyInput = isNamedByUser && !readOnly && (
    <input
      key={name}
      className="fr-input fr-form-key"
      aria-label={texts.key}
      defaultValue={name}
      onBlur={props.onKeyRenameBlur}
    />
  );
  return (
    <Field
      label={keyInput || label}
      hint={shown(resolved.description ?? schema.description)}
      error={error}
      required={required && schema.default === undefined && typeof last === "string"}
      actions={actions}
    >
      {controlFor}
    </Field>
  );
}
