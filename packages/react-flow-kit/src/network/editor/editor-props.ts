import type { Network } from "@fredica/network/model";
import type { CSSProperties } from "react";

export interface NetworkEditorProps {
  /** Absent for a new network. The editor keeps its state when this becomes the id that it has just saved. */
  networkId?: string;
  /** Default: the provider's. */
  readOnly?: boolean;
  onSaved?(network: Network): void;
  /** Without it, a run is shown in a dialog. */
  onOpenRun?(networkRunId: string): void;
  /** With it there is a back button, which asks about unsaved changes first. */
  onClose?(): void;
  onDirtyChange?(isDirty: boolean): void;
  className?: string;
  style?: CSSProperties;
}

export interface NetworkEditorHandle {
  /** For a router: true once there is nothing unsaved, or the user has let it go. */
  confirmLeave(): Promise<boolean>;
}
