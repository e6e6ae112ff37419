export * from "./definition-list/index";
export * from "./editor/index";
export * from "./form/index";

export * from "./network/index";
export * from "./provider/index";
export * from "./run-viewer/index";
export { forgetUnsavedWork } from "./saving/backups";
export * from "./start-panel/index";
export * from "./ui/index";
