import { FlaskConical, Hand, StepForward } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "../ui/button";
import { useErrorTexts } from "../ui/error-text";
import { Callout } from "../ui/feedback";
import { useCommonTexts } from "../ui/messages";
import { useTexts } from "./messages";
import { useRun } from "./run-context";

/** What needs a person: a failure, a question, or an effect that nobody can vouch for. */
export function RunNotices(): ReactNode {
  const { run, later, outline, trace, isLive, selected, select, openRun } = useRun();
  const texts = useTexts();
  const { status } = useCommonTexts();
  const explain = useErrorTexts();
  const show = (path: string | null | undefined, label: string, variant?: "primary"): ReactNode =>
    path &&
    path !== selected && (
      <Button size="small" variant={variant} onClick={() => select(path)}>
        {label}
      </Button>
    );
  const questions = isLive ? [...trace.active].filter(({ wait }) => wait?.asks) : [];
  const [question] = questions;
  const [uncertain] = isLive || later ? [] : trace.uncertain;
  const failed = run.error?.origin ?? run.error?.node_id;
  const endedAt = run.error?.code === "approval_rejected" ? texts.rejectedAt : texts.failedAt;
  return (
    <>
      {later && (
        <Callout
          icon={StepForward}
          title={texts.carriedOnBy(status[later.status])}
          actions={
            <Button size="small" variant="primary" onClick={() => openRun(later.id)}>
              {texts.laterRun}
            </Button>
          }
        />
      )}
      {run.error && failed !== selected && (
        <Callout
          tone="danger"
          title={failed ? endedAt(outline.titleOf(failed)) : texts.outputFailed}
          actions={show(failed, texts.showStep)}
        >
          <span className="fr-clamp">{explain(run.error)}</span>
        </Callout>
      )}
      {uncertain && (
        <Callout tone="warning" title={texts.uncertainAt(outline.titleOf(uncertain.path))}>
          {texts.uncertainHelp}
        </Callout>
      )}
      {question && (questions.length > 1 || question.path !== selected) && (
        <Callout
          tone="accent"
          icon={Hand}
          title={texts.waitsForAnswer(outline.titleOf(question.path), questions.length - 1)}
          actions={show(question.path, texts.answer, "primary")}
        />
      )}
      {run.dry_run && !run.error && (
        <Callout tone="warning" icon={FlaskConical}>
          {texts.dryRunHelp}
        </Callout>
      )}
    </>
  );
}
