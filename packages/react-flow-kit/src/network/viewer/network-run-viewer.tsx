import { FredicaError } from "@fredica/core/model";
import type { NetworkRun, NetworkStep } from "@fredica/network/model";
import { clsx } from "clsx";
import { CirclePause } from "lucide-react";
import { type CSSProperties, type ReactNode, useState } from "react";
import { useAction } from "../../provider/resources";
import { Root } from "../../provider/root";
import { WorkflowRunViewer } from "../../run-viewer/workflow-run-viewer";
import { Session } from "../../session/session";
import { Button } from "../../ui/button";
import { Dialog } from "../../ui/dialog";
import { useErrorTexts } from "../../ui/error-text";
import { Callout, ErrorNotice, Spinner } from "../../ui/feedback";
import { useNetworks } from "../client";
import { nameIn, type Place } from "../elements";
import { useTexts } from "../messages";
import { RunHeader } from "./run-header";
import { RunPanel } from "./run-panel";
import { RunStage } from "./run-stage";
import { useNetworkRun } from "./use-network-run";

export interface NetworkRunViewerProps {
  runId: string;
  /** With it, the network's name is a link. */
  onOpenNetwork?(networkId: string): void;
  className?: string;
  style?: CSSProperties;
}

const MOST_WAITS_SHOWN = 3;

/** A network run, live: its canvas, its steps and its replies. A step opens as the ordinary run that it is. */
export function NetworkRunViewer({ className, style, ...props }: NetworkRunViewerProps): ReactNode {
  return (
    <Root className={clsx("fr-network", className)} style={style}>
      <Session asked={props.runId}>
        <Followed {...props} />
      </Session>
    </Root>
  );
}

function Followed({ runId, onOpenNetwork }: NetworkRunViewerProps): ReactNode {
  const texts = useTexts();
  const { latest: run, error, reconnect } = useNetworkRun(runId);
  const [selected, setSelected] = useState<Place>();
  const [opened, setOpened] = useState<NetworkStep>();
  const networks = useNetworks();
  const resume = useAction(async () => {
    await networks.runs.resume(runId).catch((refusal: unknown) => {
      // Someone else has resumed it.
      if (!(refusal instanceof FredicaError && refusal.code === "run_not_ended")) throw refusal;
    });
    reconnect();
  });
  // The network takes up a step's later run only when it is resumed itself.
  const followStep = (): void => {
    const { status } = run?.steps[(opened?.seq ?? 0) - 1] ?? {};
    if (status === "failed" || status === "cancelled") resume.run();
  };
  const trouble = <ErrorNotice error={error} onRetry={reconnect} />;
  if (!run) return error ? <div className="fr-run-notices">{trouble}</div> : <Spinner />;
  return (
    <div className="fr-network-frame">
      <RunHeader run={run} onOpenNetwork={onOpenNetwork} resume={resume} />
      <div className="fr-run-notices">
        {trouble}
        <Notices run={run} onOpenStep={setOpened} />
      </div>
      <div className="fr-network-body" data-watching>
        <RunStage run={run} selected={selected} onSelect={setSelected} />
        <aside className="fr-network-panel" aria-label={texts.details}>
          <RunPanel run={run} selected={selected} onSelect={setSelected} onOpenStep={setOpened} />
        </aside>
      </div>
      {opened?.run_id && (
        <Dialog
          size="full"
          title={texts.step(opened.seq, nameIn(run.network, opened))}
          onClose={() => setOpened(undefined)}
        >
          <WorkflowRunViewer runId={opened.run_id} onCarriedOn={followStep} className="fr-network-step" />
        </Dialog>
      )}
    </div>
  );
}

function Notices({ run, onOpenStep }: { run: NetworkRun; onOpenStep(step: NetworkStep): void }): ReactNode {
  const texts = useTexts();
  const explain = useErrorTexts();
  const { error, steps, network } = run;
  const failed = steps[(error?.step ?? 0) - 1];
  const opener = (step: NetworkStep | undefined, label: string): ReactNode =>
    step?.run_id && (
      <Button size="small" onClick={() => onOpenStep(step)}>
        {label}
      </Button>
    );
  return (
    <>
      {error && (
        <Callout tone="danger" title={texts.failures[error.code]} actions={opener(failed, texts.openStep)}>
          {failed
            ? [texts.step(failed.seq, nameIn(network, failed)), failed.error && explain(failed.error)]
                .filter(Boolean)
                .join(" · ")
            : explain(error)}
        </Callout>
      )}
      {steps
        .filter(({ status }) => status === "waiting")
        .slice(0, MOST_WAITS_SHOWN)
        .map((step) => (
          <Callout key={step.seq} tone="accent" icon={CirclePause} actions={opener(step, texts.answer)}>
            {texts.waitsForYou(nameIn(network, step))}
          </Callout>
        ))}
    </>
  );
}
