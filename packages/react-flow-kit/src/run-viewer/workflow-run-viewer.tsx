import { ancestorsOf, hasEnded, type RunSummary } from "@fredica/core/model";
import { clsx } from "clsx";
import { type CSSProperties, type ReactNode, useMemo, useState } from "react";
import { ClientTaskTypes } from "../graph/task-types";
import { useClient, useKit } from "../provider/fredica-provider";
import { isGone, useResource } from "../provider/resources";
import { Root } from "../provider/root";
import { Session } from "../session/session";
import { ErrorNotice, Spinner } from "../ui/feedback";
import { RunGraph } from "./graph/run-graph";
import { NodeInspector } from "./inspector/node-inspector";
import { RunContext, type RunView } from "./run-context";
import { RunHeader } from "./run-header";
import { RunNotices } from "./run-notices";
import { Timeline } from "./timeline/timeline";
import { RunOutline } from "./trace/run-outline";
import { useLaterRun } from "./trace/use-later-run";
import { useRunSummary } from "./trace/use-run-summary";
import { type FollowedTrace, useRunTrace } from "./trace/use-run-trace";

export interface WorkflowRunViewerProps {
  runId: string;
  /** Called with the new run after a resume or a re-run. Without it, the viewer goes on to show that run. */
  onOpenRun?(runId: string): void;
  /** Called before that, and only when the user has resumed the run or run a step again. */
  onCarriedOn?(runId: string): void;
  /** With it, the workflow's name is a link. */
  onOpenDefinition?(definitionId: string): void;
  /** The host's own buttons, before the viewer's. */
  actions?(run: RunSummary): ReactNode;
  className?: string;
  style?: CSSProperties;
}

/** A run, live: its graph, its timeline and each node's data. It fills its parent. */
export function WorkflowRunViewer({ runId, onOpenRun, className, style, ...rest }: WorkflowRunViewerProps): ReactNode {
  const [successor, setSuccessor] = useState<{ of: string; id: string }>();
  const shownId = successor?.of === runId ? successor.id : runId;
  const openRun = onOpenRun ?? ((id: string) => setSuccessor({ of: runId, id }));
  return (
    <Root className={clsx("fr-run-viewer", className)} style={style}>
      <Session asked={shownId}>
        <RunLoader {...rest} runId={shownId} onOpenRun={openRun} />
      </Session>
    </Root>
  );
}

type LoaderProps = WorkflowRunViewerProps & { onOpenRun(runId: string): void };

function RunLoader(props: LoaderProps): ReactNode {
  const { runId } = props;
  const client = useClient();
  const followed = useRunTrace(runId);
  const summary = useRunSummary(runId, followed.trace.seq);
  const { translate } = useKit();
  const pinned = useResource(["runs", runId, "definitions"], () => client.runs.definitions(runId), {
    staleTime: Number.POSITIVE_INFINITY,
  });
  const outline = useMemo(() => pinned.data && new RunOutline(pinned.data, translate), [pinned.data, translate]);
  const error = summary.error ?? pinned.error ?? followed.error;
  const retry = (): void => {
    void summary.refetch();
    void pinned.refetch();
    followed.reconnect();
  };
  const trouble = <ErrorNotice error={error} onRetry={isGone(error) ? undefined : retry} />;
  if (!summary.data || !outline || isGone(error))
    return error ? <div className="fr-run-notices">{trouble}</div> : <Spinner />;
  return <LoadedRun {...props} run={summary.data} outline={outline} followed={followed} trouble={trouble} />;
}

interface LoadedProps extends LoaderProps, Pick<RunView, "run" | "outline"> {
  followed: FollowedTrace;
  trouble: ReactNode;
}

function LoadedRun({
  run,
  outline,
  followed,
  trouble,
  onOpenRun,
  onCarriedOn,
  onOpenDefinition,
  actions,
}: LoadedProps): ReactNode {
  const later = useLaterRun(run);
  const [selected, setSelected] = useState<string>();
  const [expanded, setExpanded] = useState<ReadonlySet<string>>(new Set());
  const view = useMemo(
    (): RunView => ({
      run,
      later,
      outline,
      trace: followed.trace,
      isLive: !hasEnded(run.status),
      selected,
      select(path) {
        setSelected(path);
        const closed = ancestorsOf(path ?? "").filter((ancestor) => !expanded.has(ancestor));
        if (closed.length > 0) setExpanded(new Set([...expanded, ...closed]));
      },
      expanded,
      toggle(path) {
        const next = new Set(expanded);
        if (!next.delete(path)) next.add(path);
        setExpanded(next);
      },
      openRun: onOpenRun,
      onCarriedOn,
    }),
    [run, later, outline, followed, selected, expanded, onOpenRun, onCarriedOn],
  );
  return (
    <RunContext.Provider value={view}>
      <div className="fr-run">
        <RunHeader onOpenDefinition={onOpenDefinition} actions={actions?.(run)} />
        <div className="fr-run-notices">
          {trouble}
          <RunNotices />
        </div>
        <div className="fr-run-body">
          <div className="fr-run-views">
            <ClientTaskTypes>
              <RunGraph />
            </ClientTaskTypes>
            <Timeline />
          </div>
          {selected !== undefined && <NodeInspector key={selected} path={selected} />}
        </div>
      </div>
    </RunContext.Provider>
  );
}
