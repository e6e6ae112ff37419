import { clsx } from "clsx";
import { type CSSProperties, type ReactNode, useState } from "react";
import { useRunnableDefinition } from "../provider/definitions";
import { Root } from "../provider/root";
import { Session } from "../session/session";
import { Callout, ErrorNotice, Spinner } from "../ui/feedback";
import { useTexts } from "./messages";
import { StartForm, type StartOptions } from "./start-form";
import { WorkflowSelect } from "./workflow-select";

export interface MaterialRunWorkflowPanelProps extends StartOptions {
  /** The one workflow that it starts. Without it, the user picks. */
  definitionId?: string;
  /** The workflow that is picked at first. */
  defaultDefinitionId?: string;
  className?: string;
  style?: CSSProperties;
}

/** Starts a run: the user picks a workflow, fills in its inputs, and chooses where to stop. */
export function MaterialRunWorkflowPanel(props: MaterialRunWorkflowPanelProps): ReactNode {
  const { className, style, ...rest } = props;
  return (
    <Root className={clsx("fr-stack", className)} style={style}>
      <Session>
        <StartPanel {...rest} />
      </Session>
    </Root>
  );
}

export function StartPanel({
  definitionId,
  defaultDefinitionId = "",
  ...options
}: MaterialRunWorkflowPanelProps): ReactNode {
  const texts = useTexts();
  const [picked, setPicked] = useState(defaultDefinitionId);
  const { data: definition, isLoading, error, refetch } = useRunnableDefinition(definitionId ?? picked);
  return (
    <>
      {definitionId === undefined && <WorkflowSelect value={picked} onChange={setPicked} />}
      <ErrorNotice error={error} onRetry={refetch} />
      {isLoading && <Spinner />}
      {definition === null && <Callout tone="warning">{texts.onlyDrafts}</Callout>}
      {definition && <StartForm key={definition.id} {...options} definition={definition} />}
    </>
  );
}
