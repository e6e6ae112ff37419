import { typeNames } from "@fredica/core/model";
import type { ReactNode } from "react";
import type { TemplateInputProps } from "../../form/field-renderer";
import { CodeInput } from "./code-input";
import { useScope } from "./site";

type Props = Omit<TemplateInputProps, "control" | "path" | "owner" | "placeholder"> & {
  control: object;
  placeholder?: string;
};

/** Text in which `%` starts a placeholder, with the names that it may read. */
export function TemplateInput({ schema, control, value, onChange, readOnly, placeholder }: Props): ReactNode {
  const types = typeNames(schema);
  const wantsValue = types.length > 0 && !types.includes("string");
  return (
    <CodeInput
      language="template"
      scope={useScope()}
      {...{ control, value, onChange, readOnly, placeholder, wantsValue }}
    />
  );
}
