import type { ReactNode } from "react";
import { useWithSubWorkflows } from "../provider/definitions";
import { useKit } from "../provider/fredica-provider";
import { Callout } from "../ui/feedback";
import { useTexts } from "./messages";

/** Says which version runs, for each of these workflows and of those in their slots whose newest is a draft. */
export function DraftNotice({ ids }: { ids: readonly string[] }): ReactNode {
  const texts = useTexts();
  const { data, isPlaceholderData } = useWithSubWorkflows(useKit().client, ids);
  const notes = [...(isPlaceholderData ? [] : (data?.values() ?? []))].flatMap((each) =>
    each?.runs && each.newest.draft ? texts.olderRuns(each.runs.name, each.newest.version, each.runs.version) : [],
  );
  return notes.length > 0 && <Callout tone="warning">{notes.join("\n")}</Callout>;
}
