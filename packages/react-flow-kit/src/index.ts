export * from "./editor/index";
export * from "./form/index";
export * from "./graph/index";
export * from "./network/index";
export * from "./provider/index";
export * from "./ui/index";
