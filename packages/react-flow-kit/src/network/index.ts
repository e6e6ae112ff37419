export type { NetworksClient } from "./client";
export type { NetworkEditorHandle, NetworkEditorProps } from "./editor/editor-props";
export { NetworkEditor } from "./editor/network-editor";
export { NetworkList, type NetworkListProps } from "./network-list";
export { NetworkRunViewer, type NetworkRunViewerProps } from "./viewer/network-run-viewer";
