import type { NetworkContent, NetworkValidation } from "@fredica/network/model";
import { createContext, useContext } from "react";
import type { Place } from "../elements";
import type { Edited } from "./edits";
import type { NetworkSaving } from "./use-network-saving";

export interface NetworkEditing {
  network: NetworkContent;
  selected: Place | undefined;
  readOnly: boolean;
  validation: NetworkValidation | undefined;
  saving: NetworkSaving;
  /** Edits in a row with the same `group` are undone together. */
  edit(network: NetworkContent, group?: string): void;
  editAndSelect(edited: Edited): void;
  select(place: Place | undefined): void;
  /** Opens an element's workflow, or a new one for it, in place of the canvas. */
  openWorkflow(place: Place, id: string | undefined): void;
  openRun(id: string): void;
}

export const EditingContext = createContext<NetworkEditing | undefined>(undefined);

export function useEditing(): NetworkEditing {
  return useContext(EditingContext) as NetworkEditing;
}
