import { type JsonObject, portMismatch, typeNames } from "@fredica/core/model";
import type { ReactNode } from "react";
import type { TemplateInputProps } from "../../form/field-renderer";
import { CodeInput } from "./code-input";
import { useScope } from "./site";

type Props = Omit<TemplateInputProps, "control" | "path" | "owner" | "placeholder"> & {
  control: object;
  placeholder?: string;
};

const EMPTY: Record<string, string> = { string: '""', array: "[]", object: "{}", boolean: "false" };

/** What a field takes for "nothing". */
function fallbackFor(schema: JsonObject): string | undefined {
  if (!portMismatch({ type: "null" }, schema)) return undefined;
  return JSON.stringify(schema.default) ?? EMPTY[typeNames(schema)[0] ?? ""];
}

/** Text in which `%` starts a placeholder, with the names that it may read. */
export function TemplateInput({ schema, control, value, onChange, readOnly, placeholder }: Props): ReactNode {
  const types = typeNames(schema);
  const wantsValue = types.length > 0 && !types.includes("string");
  return (
    <CodeInput
      language="template"
      scope={useScope()}
      {...{ control, value, onChange, readOnly, placeholder, wantsValue }}
      fallback={fallbackFor(schema)}
    />
  );
}
