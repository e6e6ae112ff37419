import type { NodeRecord, NodeTrace } from "@fredica/core/model";
import { parentOf } from "@fredica/core/model";
import { useQuery } from "@tanstack/react-query";
import { ArrowLeft, X } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from "react";
import { viewOf } from "../../kinds/kind-views";
import { useCache, useClient, useKit } from "../../provider/fredica-provider";
import { StatusBadge } from "../../ui/badge";
import { IconButton } from "../../ui/button";
import { Callout, EmptyState, ErrorNotice, Spinner } from "../../ui/feedback";
import { JsonView } from "../../ui/json-view";
import { useCommonTexts } from "../../ui/messages";
import { Tabs } from "../../ui/tabs";
import { AnswerForm } from "../actions/answer-form";
import { RerunButton } from "../actions/rerun-button";
import { useAnswer } from "../actions/use-answer";
import { useTexts } from "../messages";
import { useRun } from "../run-context";
import { recordQuery } from "../trace/record-query";
import { AttemptList } from "./attempt-list";
import { EffectList } from "./effect-list";
import { ItemList } from "./item-list";
import { LogLines } from "./log-lines";
import { NodeFacts } from "./node-facts";
import { StreamedOutput } from "./streamed-output";

export function NodeInspector({ path }: { path: string }): ReactNode {
  const { run, later, outline, trace, isLive, select } = useRun();
  const texts = useTexts();
  const { close } = useCommonTexts();
  const { readOnly } = useKit();
  const panel = useRef<HTMLElement>(null);
  const traced = trace.nodes.get(path);
  const node = traced?.reachedAt === undefined ? undefined : traced;
  const definition = outline.nodeAt(path);
  const parent = parentOf(path);
  const title = outline.titleOf(path);
  // A run that began part way may have left another branch undone.
  const canStartHere = parent === undefined && (node !== undefined || run.start_node_id !== null);
  const code = definition && viewOf(definition.type)?.code?.(definition);

  const [opener] = useState(() => document.activeElement as HTMLElement | null);
  useEffect(() => panel.current?.focus({ preventScroll: true }), []);
  const leave = (): void => {
    select(undefined);
    opener?.focus({ preventScroll: true });
  };
  const leaveByKey = (event: KeyboardEvent): void => {
    if (event.key === "Escape" && event.currentTarget.contains(event.target as Node)) leave();
  };

  return (
    <section ref={panel} className="fr-inspector" aria-label={title} tabIndex={-1} onKeyDown={leaveByKey}>
      <div className="fr-inspector-head">
        {parent !== undefined && (
          <IconButton icon={ArrowLeft} label={texts.backTo(outline.titleOf(parent))} onClick={() => select(parent)} />
        )}
        <div className="fr-grow">
          <h3>{title}</h3>
          <code className="fr-muted">
            {path} · {definition?.type === "TASK" ? definition.task_type : definition?.type}
          </code>
        </div>
        <IconButton icon={X} label={close} onClick={leave} />
      </div>
      <div className="fr-inspector-summary">
        <div className="fr-row fr-spread">
          <StatusBadge status={node?.status ?? "pending"} />
          {!readOnly && !isLive && !later && canStartHere && <RerunButton nodeId={path} />}
        </div>
        {code && <pre className="fr-block">{code}</pre>}
        {node && <NodeFacts node={node} />}
      </div>
      {node ? <NodeTabs node={node} /> : <EmptyState title={isLive ? texts.notReachedYet : texts.notReached} />}
    </section>
  );
}

function NodeTabs({ node }: { node: NodeTrace }): ReactNode {
  const { outline, isLive } = useRun();
  const texts = useTexts();
  const { readOnly } = useKit();
  const definition = outline.nodeAt(node.path);
  const repeats = outline.repeats(node.path);
  const part = (name: "payload" | "result"): ReactNode => (
    <Recorded node={node}>{(record) => <JsonView name={`${node.path}.${name}`} value={record[name]} />}</Recorded>
  );
  const isOpen = isLive && node.status === "waiting" && !!node.wait?.asks;
  const answer = useAnswer(node.path, isOpen);
  const question = isOpen && definition?.type === "WAIT" && (
    <div className="fr-stack">
      <Recorded node={node}>
        {({ payload }) => payload !== null && <JsonView name={node.path} value={payload} />}
      </Recorded>
      {!readOnly && <AnswerForm schema={definition.signal_schema} onSend={answer.send} />}
    </div>
  );
  const hasPayload = node.status !== "skipped" && (!definition || viewOf(definition.type)?.recordsPayload);
  return (
    <>
      {answer.isOvertaken && !readOnly && (
        <div className="fr-inspector-summary">
          <Callout
            tone="warning"
            title={node.status === "completed" || isOpen ? texts.answeredFirst : texts.stoppedWaiting}
          >
            {texts.answerUnused}
          </Callout>
        </div>
      )}
      <Tabs
        label={texts.stepData}
        tabs={[
          question ? { id: "answer", label: texts.answer, content: question } : undefined,
          repeats && node.items.length > 0 && { id: "items", label: texts.items, content: <ItemList node={node} /> },
          node.status === "completed" && { id: "result", label: texts.result, content: part("result") },
          node.stream && { id: "stream", label: texts.stream, content: <StreamedOutput node={node} /> },
          hasPayload && !question && { id: "payload", label: texts.payload, content: part("payload") },
          node.logs.length > 0 && { id: "logs", label: texts.logs, content: <LogLines node={node} /> },
          node.attempts > 0 &&
            node.spans.length > 0 && { id: "attempts", label: texts.attempts, content: <AttemptList node={node} /> },
          !!node.effects?.size && {
            id: "effects",
            label: texts.effects,
            content: <Recorded node={node}>{({ effects }) => <EffectList effects={effects} />}</Recorded>,
          },
        ]}
      />
    </>
  );
}

/** Loads a node's record, which happens only while a tab that needs it is open. */
function Recorded({ node, children }: { node: NodeTrace; children(record: NodeRecord): ReactNode }): ReactNode {
  const { data, error, refetch } = useQuery(recordQuery(useClient(), useRun().run.id, node), useCache());
  if (data) return children(data);
  return error ? <ErrorNotice error={error} onRetry={refetch} /> : <Spinner />;
}
