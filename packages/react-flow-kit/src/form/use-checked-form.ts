import type { Json, JsonSchema } from "@fredica/core/model";
import { useState } from "react";
import { useDemands } from "./demands";
import type { FormProblem } from "./field-renderer";

export interface CheckedForm {
  /** Spread these on a `SchemaForm`. */
  props: {
    schema: JsonSchema | undefined;
    value: Json | undefined;
    problems: readonly FormProblem[];
    onChange(value: Json | undefined): void;
  };
  /** Shows what is wrong, and gives whether the value, by default the form's, can be sent. */
  check(value?: Json): Promise<boolean>;
}

/** The state of a form that is checked when it is sent. */
export function useCheckedForm(schema: JsonSchema | undefined, initial?: Json): CheckedForm {
  const demands = useDemands();
  const [value, setValue] = useState(initial);
  const [problems, setProblems] = useState<FormProblem[]>([]);
  const onChange = (next: Json | undefined): void => {
    setValue(next);
    setProblems([]);
  };
  const check = async (sent = value): Promise<boolean> => {
    const { problemsOf } = await import("./validator");
    const found = problemsOf(schema ?? true, sent, demands);
    setProblems(found);
    return found.length === 0;
  };
  return { props: { schema, value, problems, onChange }, check };
}
