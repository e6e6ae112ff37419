import { type Json, parseExactJson, splitPlaceholders } from "@fredica/core/model";
import type { ReactNode } from "react";
import { type Notation, useJsonText } from "../../form/use-json-text";
import { Field } from "../../ui/field";
import { useTexts as useFieldTexts } from "../fields/messages";
import { TemplateInput } from "../fields/template-input";
import type { ControlProps } from "./control-props";
import { useTexts } from "./messages";

const LIST = { type: "array" };
const SEPARATOR = /[,，、]/;

/** One placeholder, a JSON list, or items with commas or line breaks between them. */
export const LIST_NOTATION: Notation = {
  parse(typed) {
    const text = typed.trim();
    if (text.startsWith("[")) return parseExactJson(text);
    const [first, ...rest] = splitPlaceholders(text);
    const isUnfinished = text.startsWith("%") && !text.includes("\n") && !SEPARATOR.test(text);
    if (isUnfinished || (typeof first === "object" && rest.length === 0)) return text;
    const items = text.split(text.includes("\n") ? "\n" : SEPARATOR).map((item) => item.trim());
    try {
      return parseExactJson(`[${text}]`);
    } catch {
      return items.filter(Boolean);
    }
  },
  format: (value: Json) => (typeof value === "string" ? value : JSON.stringify(value)),
};

export function ForEachField({ label, hint, value, onChange, readOnly }: ControlProps): ReactNode {
  const { itemCount } = useTexts();
  const { notJson } = useFieldTexts();
  const { text, fault, type } = useJsonText(value, onChange, { name: "for_each", label }, LIST_NOTATION);
  return (
    <Field
      label={label}
      hint={Array.isArray(value) ? `${itemCount(value.length)} ${hint}` : hint}
      error={fault && notJson(fault)}
    >
      {(control) => <TemplateInput control={control} schema={LIST} readOnly={readOnly} value={text} onChange={type} />}
    </Field>
  );
}
