export * from "./editing/index";
export * from "./public";
export * from "./toolkit";
