import type { ReactNode } from "react";
import { ErrorNotice } from "../../ui/feedback";
import { useEditor } from "../editor-context";
import { useTexts } from "../messages";
import { useEntries } from "./entries";
import { Picker } from "./picker";

export function Palette(): ReactNode {
  const texts = useTexts();
  const { catalogue } = useEditor();
  return (
    <div className="fr-palette">
      <ErrorNotice error={catalogue.error} onRetry={catalogue.retry} />
      <Picker label={texts.palette.search} choices={useEntries()} />
    </div>
  );
}
