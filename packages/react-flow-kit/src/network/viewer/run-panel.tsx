import type { NetworkRun, NetworkStep } from "@fredica/network/model";
import { X } from "lucide-react";
import { type ReactNode, type RefObject, useEffect, useRef, useState } from "react";
import { Badge, StatusIcon } from "../../ui/badge";
import { Button } from "../../ui/button";
import { useErrorTexts } from "../../ui/error-text";
import { useFormats } from "../../ui/formats";
import { JsonView } from "../../ui/json-view";
import { useCommonTexts } from "../../ui/messages";
import { Tabs } from "../../ui/tabs";
import { elementAt, nameIn, type Place, titleOf } from "../elements";
import { useTexts } from "../messages";

const ROWS_AT_A_TIME = 200;

interface RunPanelProps {
  run: NetworkRun;
  selected: Place | undefined;
  onSelect(place: undefined): void;
  onOpenStep(step: NetworkStep): void;
}

export function RunPanel(props: RunPanelProps): ReactNode {
  const { run, selected, onSelect } = props;
  const texts = useTexts();
  const [tab, setTab] = useState("steps");
  const counted = (label: string, count: number): ReactNode => (
    <>
      {label}
      {count > 0 && <Badge>{count}</Badge>}
    </>
  );
  const data = (
    <div className="fr-network-values">
      <h3>{texts.inputs}</h3>
      <JsonView name="inputs" value={run.inputs} />
      {run.context && <h3>{texts.context}</h3>}
      {run.context && <JsonView name="context" value={run.context} />}
    </div>
  );
  return (
    <Tabs
      label={texts.details}
      value={selected ? "steps" : tab}
      onChange={(id) => {
        setTab(id);
        onSelect(undefined);
      }}
      tabs={[
        { id: "steps", label: counted(texts.steps, run.step_count), content: <Steps {...props} /> },
        { id: "replies", label: counted(texts.replies, run.output_count), content: <Replies run={run} /> },
        { id: "data", label: texts.inputs, content: data },
      ]}
    />
  );
}

/** The newest rows of a list that may be long, and a button for earlier ones. */
function useNewest(length: number): { first: number; more: ReactNode } {
  const [count, setCount] = useState(ROWS_AT_A_TIME);
  const first = Math.max(0, length - count);
  const label = useCommonTexts().showMore(useFormats().number(first));
  return { first, more: first > 0 && <Button onClick={() => setCount(count + ROWS_AT_A_TIME)}>{label}</Button> };
}

/** Keeps a growing list's end in view, unless the reader has scrolled away from it. */
function useTail(length: number, isLive: boolean): RefObject<HTMLOListElement | null> {
  const list = useRef<HTMLOListElement>(null);
  const lastEnd = useRef(0);
  const [wasLive] = useState(isLive);
  useEffect(() => {
    const scroller = list.current?.closest(".fr-tab-panel");
    if (!scroller || !wasLive || length === 0) return;
    const end = scroller.scrollHeight - scroller.clientHeight;
    if (scroller.scrollTop >= Math.min(lastEnd.current, end) - 2) scroller.scrollTop = end;
    lastEnd.current = end;
  }, [length, wasLive]);
  return list;
}

function Steps({ run, selected, onSelect, onOpenStep }: RunPanelProps): ReactNode {
  const texts = useTexts();
  const formats = useFormats();
  const explain = useErrorTexts();
  const only = elementAt(run.network, selected);
  const steps = only
    ? run.steps.filter((step) => step.element_kind === selected?.kind && step.element_id === only.id)
    : run.steps;
  const { first, more } = useNewest(steps.length);
  const list = useTail(steps.length, run.completed_at === null);
  const noteOn = ({ status, error, cause, passed_on, output_index }: NetworkStep): string => {
    const from =
      cause === null ? texts.kinds.entry : texts.after(cause, nameIn(run.network, run.steps[cause - 1] as NetworkStep));
    const isEnd = status === "completed" && !passed_on;
    const result =
      output_index === null ? (isEnd ? texts.pathEnds : error && explain(error)) : texts.reply(output_index + 1);
    return result ? `${from} · ${result}` : from;
  };
  return (
    <div className="fr-stack">
      {only && (
        <div className="fr-row">
          <h3 className="fr-grow fr-truncate">{titleOf(only)}</h3>
          <Button size="small" icon={X} onClick={() => onSelect(undefined)}>
            {texts.allSteps}
          </Button>
        </div>
      )}
      {steps.length === 0 && <p className="fr-muted">{texts.notReached}</p>}
      {more}
      <ol ref={list} className="fr-network-rows">
        {steps.slice(first).map((step) => (
          <li key={step.seq}>
            <span className="fr-network-seq">{step.seq}</span>
            <StatusIcon status={step.status} />
            <div className="fr-grow">
              <button
                type="button"
                className="fr-row-link"
                disabled={step.run_id === null}
                onClick={() => onOpenStep(step)}
              >
                {nameIn(run.network, step)}
              </button>
              <div className="fr-muted fr-small">{noteOn(step)}</div>
            </div>
            {step.completed_at !== null && (
              <span className="fr-muted fr-small">{formats.duration(step.completed_at - step.created_at)}</span>
            )}
          </li>
        ))}
      </ol>
    </div>
  );
}

function Replies({ run }: { run: NetworkRun }): ReactNode {
  const texts = useTexts();
  const { first, more } = useNewest(run.outputs.length);
  const senders = run.steps
    .filter(({ output_index }) => output_index !== null && output_index >= first)
    .sort((a, b) => (a.output_index as number) - (b.output_index as number));
  return (
    <div className="fr-network-values">
      {senders.length === 0 && <p className="fr-muted">{texts.noReplies}</p>}
      {more}
      {senders.map((step) => {
        const index = step.output_index as number;
        return (
          <section key={index} className="fr-network-values">
            <h3>
              {texts.reply(index + 1)} <span className="fr-muted">· {nameIn(run.network, step)}</span>
            </h3>
            <JsonView name={`reply-${index + 1}`} value={run.outputs[index]} />
          </section>
        );
      })}
    </div>
  );
}
