import { ChevronDown, ChevronUp } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { Button } from "../../ui/button";
import { useFormats } from "../../ui/formats";
import { VirtualList } from "../../ui/virtual-list";
import { useTexts } from "../messages";
import { useRun, useRunClock } from "../run-context";
import { TimelineRowView } from "./timeline-row";
import { timelineRows } from "./timeline-rows";

const ROW_HEIGHT = 30;

/** Where the time went: a bar for each attempt, and a thin line for the time spent waiting for one. */
export function Timeline(): ReactNode {
  const view = useRun();
  const texts = useTexts();
  const formats = useFormats();
  const now = useRunClock();
  const [isOpen, setIsOpen] = useState(true);
  const [withSkipped, setWithSkipped] = useState(false);
  const rows = useMemo(() => (isOpen ? timelineRows(view, withSkipped) : []), [view, isOpen, withSkipped]);
  const start = view.run.created_at;
  return (
    <div className="fr-timeline" data-open={isOpen}>
      <div className="fr-timeline-head">
        <div className="fr-row">
          <Button
            variant="ghost"
            size="small"
            icon={isOpen ? ChevronDown : ChevronUp}
            aria-expanded={isOpen}
            onClick={() => setIsOpen(!isOpen)}
          >
            {texts.timeline}
          </Button>
          {isOpen && (
            <label className="fr-check fr-muted">
              <input type="checkbox" checked={withSkipped} onChange={({ target }) => setWithSkipped(target.checked)} />
              {texts.showSkipped}
            </label>
          )}
        </div>
        {isOpen && (
          <div className="fr-timeline-scale" aria-hidden>
            <span>0</span>
            <span>{formats.duration((now - start) / 2)}</span>
            <span>{formats.duration(now - start)}</span>
          </div>
        )}
      </div>
      {isOpen && (
        <VirtualList
          label={texts.timeline}
          items={rows}
          rowHeight={ROW_HEIGHT}
          keyOf={({ node }) => node.path}
          reveal={view.selected}
          followsEnd={view.isLive}
        >
          {(row) => <TimelineRowView row={row} start={start} end={now} />}
        </VirtualList>
      )}
    </div>
  );
}
