export type { KitClient } from "./client";
export { useDefinitionList, useRunnableDefinition } from "./definitions";
export {
  FredicaProvider,
  type FredicaProviderProps,
  type KitSettings,
  type Locale,
  type Theme,
  useKit,
} from "./fredica-provider";
export { defineMessages } from "./messages";
export { type Action, type Pages, useAction, usePages, useRefresh, useResource } from "./resources";
export { Root } from "./root";
