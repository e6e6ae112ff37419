import { SelectField } from "@fredica/react-flow-kit/ui";
import type { ReactNode } from "react";
import { useChatModels } from "../models/use-models";
import { useTexts } from "./messages";

/** `value` is a saved chat model's id, or "" for the default. */
export function ModelSelect(field: { value: string; onChange(id: string): void }): ReactNode {
  const texts = useTexts();
  const saved = useChatModels()?.map(({ id }) => [id, id] as const) ?? [];
  return (
    saved.length > 0 && <SelectField label={texts.model} options={[["", texts.defaultModel], ...saved]} {...field} />
  );
}
