import { useState } from "react";

type Bind<Values> = <Name extends keyof Values>(
  name: Name,
) => { value: Values[Name]; onChange(value: Values[Name]): void };

/** A form's values, and `bind(name)`, which gives a field its `value` and `onChange`. */
export function useFields<Values extends object>(initial: Values): [Values, Bind<Values>] {
  const [values, setValues] = useState(initial);
  const bind: Bind<Values> = (name) => ({
    value: values[name],
    onChange: (value) => setValues((latest) => ({ ...latest, [name]: value })),
  });
  return [values, bind];
}
