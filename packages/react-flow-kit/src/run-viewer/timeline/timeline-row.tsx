import { ChevronDown, ChevronRight } from "lucide-react";
import type { CSSProperties, ReactNode } from "react";
import { StatusIcon, statusTone } from "../../ui/badge";
import { IconButton } from "../../ui/button";
import { useFormats } from "../../ui/formats";
import { useTexts } from "../messages";
import { NodeMarks } from "../node-marks";
import { useRun } from "../run-context";
import type { TimelineRow } from "./timeline-rows";

export function TimelineRowView({ row, start, end }: { row: TimelineRow; start: number; end: number }): ReactNode {
  const { node, depth, hasChildren } = row;
  const { outline, selected, select, expanded, toggle } = useRun();
  const texts = useTexts();
  const formats = useFormats();
  const title = outline.titleOf(node.path);
  const isOpen = expanded.has(node.path);
  const seconds = node.secondsTaken(end);
  const share = (length: number): string => `${Math.min(Math.max(length / (end - start), 0), 1) * 100 || 0}%`;
  const between = (from: number, to = end): CSSProperties => ({ left: share(from - start), width: share(to - from) });
  return (
    <div
      className="fr-timeline-row"
      data-selected={selected === node.path}
      style={{ "--fr-depth": depth } as CSSProperties}
    >
      <button type="button" className="fr-timeline-step" onClick={() => select(node.path)}>
        <span className="fr-timeline-name">
          <StatusIcon status={node.status} />
          <span className="fr-truncate">{title}</span>
          {node.itemTotal > 0 && <span className="fr-muted">×{formats.number(node.itemTotal)}</span>}
          <NodeMarks node={node} />
        </span>
        <span className="fr-timeline-time">{seconds !== undefined && formats.duration(seconds)}</span>
        <span className="fr-timeline-track">
          {node.reachedAt !== undefined && !node.inherited && (
            <span className="fr-timeline-idle" style={between(node.reachedAt, node.endedAt)} />
          )}
          {node.spans.map((span, attempt) => (
            <span
              // biome-ignore lint/suspicious/noArrayIndexKey: attempts are only ever added
              key={attempt}
              className="fr-timeline-bar"
              data-tone={span.error ? "danger" : span.interrupted ? "neutral" : statusTone(node.status)}
              style={between(span.start, span.end)}
            />
          ))}
        </span>
      </button>
      {hasChildren && (
        <IconButton
          size="small"
          icon={isOpen ? ChevronDown : ChevronRight}
          label={isOpen ? texts.collapse(title) : texts.expand(title)}
          onClick={() => toggle(node.path)}
        />
      )}
    </div>
  );
}
