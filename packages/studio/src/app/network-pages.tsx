import { NetworkEditor, type NetworkEditorHandle, NetworkList, NetworkRunViewer } from "@fredica/react-flow-kit";
import { type ReactNode, useRef } from "react";
import { useLocation } from "wouter";
import { pathOf } from "./paths";
import { useLeaveGuard } from "./shell/guarded-location";

export function NetworksPage(): ReactNode {
  const [, navigate] = useLocation();
  return <NetworkList onCreate={() => navigate("/network")} onOpen={(id) => navigate(pathOf("network", id))} />;
}

/** With no id, it edits a new network. */
export function NetworkPage({ id }: { id: string | undefined }): ReactNode {
  const [, navigate] = useLocation();
  const editor = useRef<NetworkEditorHandle>(null);
  useLeaveGuard(editor);
  return (
    <NetworkEditor
      ref={editor}
      networkId={id}
      onSaved={(saved) => navigate(pathOf("network", saved.id), { replace: true })}
      onOpenRun={(runId) => navigate(pathOf("network-runs", runId))}
    />
  );
}

export function NetworkRunPage({ id }: { id: string }): ReactNode {
  const [, navigate] = useLocation();
  return <NetworkRunViewer runId={id} onOpenNetwork={(networkId) => navigate(pathOf("network", networkId))} />;
}
