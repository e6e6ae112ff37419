import type { SavedModel } from "@fredica/executors-llm";
import { type Pages, usePages } from "@fredica/react-flow-kit";
import { client } from "../client";

export function useModels(): Pages<SavedModel> {
  return usePages(["models", "page"], () => client.models.list());
}

/** Undefined until they are known. */
export function useChatModels(): SavedModel[] | undefined {
  return useModels().items?.filter(({ kind }) => kind === "chat");
}
