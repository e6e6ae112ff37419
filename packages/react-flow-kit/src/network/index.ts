export type { NetworksClient } from "./client";
export { NetworkEditor, type NetworkEditorHandle, type NetworkEditorProps } from "./editor/network-editor";
export { NetworkList, type NetworkListProps } from "./network-list";
export { NetworkRunViewer, type NetworkRunViewerProps } from "./viewer/network-run-viewer";
