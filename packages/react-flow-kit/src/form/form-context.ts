import { createContext, useContext } from "react";
import type { SchemaFormProps } from "./schema-form";

export const FormContext = createContext<SchemaFormProps | null>(null);

export function useForm(): SchemaFormProps {
  return useContext(FormContext) as SchemaFormProps;
}
