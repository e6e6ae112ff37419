import type { ReactNode } from "react";
import { useTexts } from "../messages";
import type { Insertion } from "../state/add-node";
import { useEntries } from "./entries";
import { PickerDialog } from "./picker";

export function AddDialog({ insertion }: { insertion?: Insertion }): ReactNode {
  const choices = useEntries(insertion).map((entry) => ({ ...entry, onDragStart: undefined }));
  return <PickerDialog title={useTexts().commands.add} choices={choices} />;
}
