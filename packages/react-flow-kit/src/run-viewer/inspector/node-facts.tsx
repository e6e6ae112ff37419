import type { NodeTrace } from "@fredica/core/model";
import { hasEnded } from "@fredica/core/model";
import { FlaskConical, History, Hourglass } from "lucide-react";
import type { ReactNode } from "react";
import { Callout, ErrorText, ProgressBar } from "../../ui/feedback";
import { useFormats } from "../../ui/formats";
import { useTexts } from "../messages";
import { useRunClock } from "../run-context";
import { useNodeCaption } from "../use-node-caption";

export function NodeFacts({ node }: { node: NodeTrace }): ReactNode {
  const texts = useTexts();
  const formats = useFormats();
  const caption = useNodeCaption(node);
  const seconds = node.secondsTaken(useRunClock());
  const { error, progress, retryAt, simulated, blockedOn, wait } = node;
  const startedAt = node.spans[0]?.start;
  const queued = (startedAt ?? 0) - (node.reachedAt ?? 0);
  const usageNames = new Map(Object.entries(texts.usageNames));
  const facts = [
    [texts.started, startedAt && formats.time(startedAt)],
    [texts.duration, seconds !== undefined && formats.duration(seconds)],
    [texts.timeQueued, queued >= 0.1 && formats.duration(queued)],
    [texts.attempts, node.attempts > 0 && formats.number(node.attempts)],
    [
      wait?.asks ? texts.deadline : texts.endsAt,
      node.status === "waiting" && wait?.until && formats.dateTime(wait.until),
    ],
    ...Object.entries(node.usage).map(([name, amount]) => [usageNames.get(name) ?? name, formats.number(amount)]),
  ].filter((fact): fact is [string, string] => typeof fact[1] === "string");
  return (
    <>
      {progress && (
        <div className="fr-field">
          <ProgressBar value={progress.fraction} label={texts.progress} />
          <span className="fr-field-hint">{caption}</span>
        </div>
      )}
      {facts.length > 0 && (
        <dl className="fr-facts">
          {facts.map(([name, value]) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ))}
        </dl>
      )}
      {error && (
        <Callout
          tone={node.status === "failed" ? "danger" : "warning"}
          title={
            <>
              {!hasEnded(node.status) && `${texts.earlierAttempt} · `}
              <code>{error.code}</code>
            </>
          }
        >
          <ErrorText error={error} />
          {retryAt && `\n${texts.retryAt(formats.time(retryAt))}`}
          {node.handled && `\n${texts.handled}`}
        </Callout>
      )}
      {blockedOn && (
        <Callout tone="warning" icon={Hourglass} title={texts.blockedOn(blockedOn.join(", "))}>
          {texts.blockedHelp}
        </Callout>
      )}
      {simulated && (
        <Callout tone="warning" icon={FlaskConical} title={texts.simulated}>
          {texts.simulatedBy[simulated]}
        </Callout>
      )}
      {node.inherited && (
        <Callout tone="neutral" icon={History}>
          {texts.inheritedHelp}
        </Callout>
      )}
      {node.status === "skipped" && <p className="fr-muted">{texts.skippedHelp}</p>}
    </>
  );
}
