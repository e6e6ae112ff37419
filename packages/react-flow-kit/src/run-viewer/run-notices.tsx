import { FlaskConical, Hand } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "../ui/button";
import { Callout } from "../ui/feedback";
import { useTexts } from "./messages";
import { useRun } from "./run-context";

/** What needs a person: a failure, a question, or an effect that nobody can vouch for. */
export function RunNotices(): ReactNode {
  const { run, outline, trace, isLive, selected, select } = useRun();
  const texts = useTexts();
  const show = (path: string | null | undefined, label: string, variant?: "primary"): ReactNode =>
    path &&
    path !== selected && (
      <Button size="small" variant={variant} onClick={() => select(path)}>
        {label}
      </Button>
    );
  const questions = isLive ? [...trace.active].filter(({ wait }) => wait?.asks) : [];
  const [question] = questions;
  const [uncertain] = isLive ? [] : trace.uncertain;
  const failed = run.error?.origin ?? run.error?.node_id;
  return (
    <>
      {run.error && failed !== selected && (
        <Callout
          tone="danger"
          title={failed ? texts.failedAt(outline.titleOf(failed)) : texts.outputFailed}
          actions={show(failed, texts.showStep)}
        >
          <span className="fr-clamp">{run.error.message}</span>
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
