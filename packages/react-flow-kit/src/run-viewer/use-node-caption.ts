import type { NodeTrace } from "@fredica/core/model";
import { useFormats } from "../ui/formats";
import { useTexts } from "./messages";

/** A few words on how a node is doing, or undefined if its status says it all. */
export function useNodeCaption(node: NodeTrace | undefined): string | undefined {
  const texts = useTexts();
  const formats = useFormats();
  if (node?.reachedAt === undefined) return undefined;
  const { status, itemTotal, itemTally, wait, progress, endedAt } = node;
  if (itemTotal > 0) {
    const done = texts.itemsDone(formats.number(itemTally.completed ?? 0), formats.number(itemTotal));
    return itemTally.failed ? `${done} · ${texts.itemsFailed(formats.number(itemTally.failed))}` : done;
  }
  if (node.blockedOn) return texts.blockedOn(node.blockedOn.join(", "));
  if (node.retryAt) return texts.retryAt(formats.time(node.retryAt));
  if (status === "waiting" && wait)
    return wait.asks ? texts.needsAnswer : texts.until(formats.dateTime(wait.until ?? 0));
  if (status === "failed") return node.error?.code === "approval_rejected" ? texts.rejected : node.error?.code;
  if (status === "pending") return texts.queued;
  if (progress) return [`${Math.round(progress.fraction * 100)}%`, progress.text].filter(Boolean).join(" · ");
  if (status === "running" && node.attempts > 1) return texts.attempt(node.attempts);
  if (node.simulated) return texts.simulated;
  if (node.inherited && status !== "skipped") return texts.inherited;
  const seconds = endedAt && node.secondsTaken(endedAt);
  return seconds === undefined ? undefined : formats.duration(seconds);
}
