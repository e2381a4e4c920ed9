export * from "./builtins";
export * from "./places";
export * from "./scope";
export * from "./server";
export * from "./tree";
export * from "./types";
