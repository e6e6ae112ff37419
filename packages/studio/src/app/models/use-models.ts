import type { SavedModel } from "@fredica/executors-llm";
import { type Pages, usePages } from "@fredica/react-flow-kit/ui";
import { client } from "../client";
import { useSettings } from "../studio-api";

export function useModels(): Pages<SavedModel> {
  return usePages(["models", "page"], () => client.models.list());
}

/** The saved ones. Undefined until they are known. */
export function useChatModels(): SavedModel[] | undefined {
  return useModels().items?.filter(({ kind }) => kind === "chat");
}

/** Whether there is one, saved or the host's own. Undefined until that is known. */
export function useHasChatModel(): boolean | undefined {
  const settings = useSettings();
  const saved = useChatModels();
  return settings && saved && (settings.has_chat_model || saved.length > 0);
}
