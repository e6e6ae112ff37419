import { hasNetworkRunEnded, type NetworkRun } from "@fredica/network/model";
import { CircleStop, FlaskConical, StepForward } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useKit } from "../../provider/fredica-provider";
import { type Action, useAction } from "../../provider/resources";
import { useTexts as useRunTexts } from "../../run-viewer/messages";
import { RunHeading } from "../../run-viewer/run-heading";
import { Badge } from "../../ui/badge";
import { Button } from "../../ui/button";
import { ActionDialog, Dialog } from "../../ui/dialog";
import { ErrorNotice } from "../../ui/feedback";
import { useFormats } from "../../ui/formats";
import { useNetworks } from "../client";
import { useTexts } from "../messages";
import { NetworkStatusBadge } from "../status-badge";

interface RunHeaderProps {
  run: NetworkRun;
  onOpenNetwork: ((networkId: string) => void) | undefined;
  resume: Action;
}

export function RunHeader({ run, onOpenNetwork, resume }: RunHeaderProps): ReactNode {
  const texts = useTexts();
  const runTexts = useRunTexts();
  const formats = useFormats();
  const networks = useNetworks();
  const { readOnly } = useKit();
  const [isAsking, setAsking] = useState(false);
  const stop = useAction(() => networks.runs.stop(run.id).then(() => setAsking(false)));
  const canStop = !readOnly && !hasNetworkRunEnded(run.status);
  const canResume = !readOnly && (run.status === "failed" || run.status === "stopped");
  const tokens = (run.usage.input_tokens ?? 0) + (run.usage.output_tokens ?? 0);
  return (
    <div className="fr-run-header">
      <RunHeading
        name={run.network.name}
        onOpen={onOpenNetwork && (() => onOpenNetwork(run.network_id))}
        status={<NetworkStatusBadge status={run.status} />}
        badges={
          run.dry_run && (
            <Badge tone="warning" icon={FlaskConical}>
              {texts.dryRun}
            </Badge>
          )
        }
      >
        <span>{runTexts.version(run.network_version)}</span>
        <span>{formats.dateTime(run.created_at)}</span>
        {run.completed_at !== null && <span>{formats.duration(run.completed_at - run.created_at)}</span>}
        <span>{texts.stepCount(run.step_count)}</span>
        {tokens > 0 && <span>{runTexts.tokens(formats.number(tokens))}</span>}
      </RunHeading>
      {canResume && (
        <Button
          variant="primary"
          icon={StepForward}
          busy={resume.busy}
          title={texts.resumeHelp}
          onClick={() => resume.run()}
        >
          {runTexts.resume}
        </Button>
      )}
      {resume.error && (
        <Dialog title={runTexts.notResumed} onClose={resume.reset}>
          <ErrorNotice error={resume.error} />
        </Dialog>
      )}
      {canStop && (
        <Button icon={CircleStop} onClick={() => setAsking(true)}>
          {texts.stop}
        </Button>
      )}
      {canStop && isAsking && (
        <ActionDialog
          title={texts.stopTitle}
          description={texts.stopHelp}
          confirmLabel={texts.stop}
          danger
          action={stop}
          onClose={() => setAsking(false)}
        />
      )}
    </div>
  );
}
