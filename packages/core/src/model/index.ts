export * from "./editing/index";
export * from "./toolkit";
export * from "./public";
