import { hasEnded, hasWorkLeft } from "@fredica/core/model";
import { Braces } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useKit } from "../provider/fredica-provider";
import { StatusBadge, statusTone } from "../ui/badge";
import { Button } from "../ui/button";
import { ProgressBar } from "../ui/feedback";
import { useFormats } from "../ui/formats";
import { CancelButton } from "./actions/cancel-button";
import { ResumeButton } from "./actions/resume-button";
import { useTexts } from "./messages";
import { RunBadges } from "./run-badges";
import { useRun, useRunClock } from "./run-context";
import { RunDataDialog } from "./run-data-dialog";
import { RunHeading } from "./run-heading";

interface RunHeaderProps {
  onOpenDefinition: ((definitionId: string) => void) | undefined;
  actions: ReactNode;
}

export function RunHeader({ onOpenDefinition, actions }: RunHeaderProps): ReactNode {
  const { run, later, outline, trace, isLive, openRun } = useRun();
  const texts = useTexts();
  const formats = useFormats();
  const now = useRunClock();
  const { readOnly } = useKit();
  const [showsData, setShowsData] = useState(false);
  const { from_run_id: earlier } = run;
  const tokens = (trace.usage.input_tokens ?? 0) + (trace.usage.output_tokens ?? 0);
  // The run's own counts take in the nodes inside slots, which the canvas does not show.
  const { nodes } = outline.definition;
  const isDone = ({ id }: { id: string }): boolean => hasEnded(trace.nodes.get(id)?.status ?? "pending");
  const [done, total] = nodes.some(({ type }) => type === "SUB_WORKFLOW")
    ? [nodes.filter(isDone).length, nodes.length]
    : [run.done_nodes, run.total_nodes];
  const steps = texts.stepsDone(formats.number(done), formats.number(total));
  return (
    <div className="fr-run-header">
      <RunHeading
        name={outline.definition.name}
        onOpen={onOpenDefinition && (() => onOpenDefinition(run.workflow_def_id))}
        status={<StatusBadge status={run.status} />}
        badges={<RunBadges run={run} />}
      >
        <span>{texts.version(run.workflow_def_ver)}</span>
        <span>{formats.dateTime(run.created_at)}</span>
        <span>{formats.duration(now - run.created_at)}</span>
        <span>{steps}</span>
        {tokens > 0 && <span>{texts.tokens(formats.number(tokens))}</span>}
        {earlier !== null && (
          <span>
            <button type="button" className="fr-link" onClick={() => openRun(earlier)}>
              {texts.earlierRun}
            </button>
          </span>
        )}
      </RunHeading>
      <div className="fr-row">
        {actions}
        <Button icon={Braces} onClick={() => setShowsData(true)}>
          {texts.inputsAndOutput}
        </Button>
        {!readOnly && isLive && <CancelButton />}
        {!readOnly && hasWorkLeft(run) && !later && <ResumeButton />}
      </div>
      {isLive && (
        <ProgressBar value={run.done_nodes / (run.total_nodes || 1)} label={steps} tone={statusTone(run.status)} />
      )}
      {showsData && <RunDataDialog onClose={() => setShowsData(false)} />}
    </div>
  );
}
