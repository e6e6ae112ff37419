import { WorkflowRunViewer } from "@fredica/react-flow-kit";
import { Clapperboard } from "lucide-react";
import type { ReactNode } from "react";
import { Link, useLocation } from "wouter";
import { pathOf } from "../paths";
import { usePipelines } from "../videos/use-pipelines";
import { useTexts } from "./messages";

export function RunPage({ id }: { id: string }): ReactNode {
  const [, navigate] = useLocation();
  const texts = useTexts();
  const pipelines = usePipelines();
  return (
    <WorkflowRunViewer
      runId={id}
      onOpenRun={(next) => navigate(pathOf("runs", next))}
      onOpenDefinition={(definitionId) => navigate(pathOf("editor", definitionId))}
      actions={(run) =>
        pipelines.has(run.workflow_def_id) &&
        !run.dry_run && (
          <Link href={pathOf("videos", id)} className="fr-button">
            <Clapperboard />
            {texts.openVideo}
          </Link>
        )
      }
    />
  );
}
