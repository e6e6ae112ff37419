import type { Definition } from "@fredica/core/model";
import { useFreeName } from "../provider/definitions";
import { useClient, useKit } from "../provider/fredica-provider";
import { useTexts } from "./messages";

/** Gives a function that makes a system workflow the user's own, under a name that tells the two apart. */
export function useCustomize(): (original: Definition, request_id?: string) => Promise<Definition> {
  const { definitions } = useClient();
  const { translate } = useKit();
  const { customized } = useTexts();
  const freeName = useFreeName();
  return (original, request_id) => {
    const name = freeName(customized(translate(original.name, original.id)));
    // Nothing could be changed in a fork that has no slot.
    return original.nodes.some(({ type }) => type === "SUB_WORKFLOW")
      ? definitions.fork(original.id, { name, request_id })
      : definitions.create({
          ...original,
          id: undefined,
          name,
          request_id,
          nodes: original.nodes.map(({ locked: _, ...node }) => node),
        });
  };
}
