import type { RJSFSchema } from "@rjsf/utils";
import type { ReactNode } from "react";
import { choicesOf, type FieldKind } from "./field-kind";
import type { FieldRendererProps } from "./field-renderer";
import { JsonInput } from "./json-input";
import { useTexts } from "./messages";
import { NumberInput } from "./number-input";

type Props = Omit<FieldRendererProps, "schema"> & { kind: FieldKind; schema: RJSFSchema };

const textOf = (value: unknown): string => (typeof value === "string" ? value : JSON.stringify(value));

export function placeholderOf(schema: RJSFSchema): string | undefined {
  return schema.default === undefined ? undefined : textOf(schema.default);
}

/** The control for a value that has no fields of its own. An empty control means that the field is absent. */
export function ValueControl(props: Props): ReactNode {
  const { kind, schema, control, value, onChange, readOnly } = props;
  const placeholder = placeholderOf(schema);
  const shared = { ...control, className: "fr-input", placeholder, readOnly };
  if (kind === "choice") return <Choice {...props} />;
  if (kind === "number") return <NumberInput {...shared} value={value as number | undefined} onChange={onChange} />;
  if (kind !== "text")
    return <JsonInput name={props.path.join(".")} {...{ control, value, onChange, readOnly, placeholder }} />;
  const text = {
    value: (value as string | undefined) ?? "",
    onChange: ({ target }: { target: { value: string } }) => onChange(target.value || undefined),
  };
  if (schema.format === "date" || schema.format === "password")
    return <input {...shared} {...text} type={schema.format} />;
  return <textarea {...shared} {...text} rows={1} />;
}

function Choice({ schema, control, value, onChange, readOnly }: Props): ReactNode {
  const texts = useTexts();
  const nameOf = (choice: unknown): string =>
    choice === true ? texts.yes : choice === false ? texts.no : textOf(choice);
  const offered = [...(choicesOf(schema) ?? []), ...(value == null ? [] : [value])];
  const choices = new Map(offered.map((choice) => [JSON.stringify(choice), choice]));
  return (
    <select
      {...control}
      className="fr-input"
      disabled={readOnly}
      value={JSON.stringify(value) ?? ""}
      onChange={({ target }) => onChange(choices.get(target.value))}
    >
      <option value="">{schema.default === undefined ? texts.notSet : texts.defaultIs(nameOf(schema.default))}</option>
      {[...choices].map(([json, choice]) => (
        <option key={json} value={json}>
          {nameOf(choice)}
        </option>
      ))}
    </select>
  );
}
