export * from "./network/index";
export * from "./workflows";
