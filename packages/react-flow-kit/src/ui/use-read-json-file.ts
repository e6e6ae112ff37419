import { DEFAULT_LIMITS } from "@fredica/core/model";
import { useCommonTexts } from "./messages";

/** Gives a function that reads a workflow's file. `File.text` would turn text in another encoding into nonsense. */
export function useReadJsonFile(): (file: File) => Promise<string> {
  const texts = useCommonTexts();
  return async (file) => {
    if (file.size > DEFAULT_LIMITS.definitionBytes) throw new Error(texts.fileTooLarge);
    const bytes = await file.arrayBuffer();
    try {
      return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    } catch {
      throw new Error(texts.notUtf8);
    }
  };
}
