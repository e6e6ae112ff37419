import { Panel, useReactFlow } from "@xyflow/react";
import { CircleAlert, LayoutGrid, LogIn, Plus, TriangleAlert } from "lucide-react";
import { type ReactNode, useEffect, useMemo, useRef } from "react";
import { FIT_ALL } from "../../graph/graph-canvas";
import { Button, IconButton } from "../../ui/button";
import { arranged } from "../canvas/layout";
import { type Look, NetworkCanvas } from "../canvas/network-canvas";
import type { AnyElement, Place } from "../elements";
import { useTexts } from "../messages";
import { useEditing } from "./editor-context";
import { addStation, connect, update } from "./edits";
import { problemsAt } from "./problem-list";

/** The canvas as the editor shows it: each element with its workflow and its problems. */
export function EditorStage(): ReactNode {
  const texts = useTexts();
  const flow = useReactFlow();
  const { network, selected, validation, readOnly, edit, editAndSelect, select } = useEditing();
  const wantsFit = useRef(false);
  useEffect(() => {
    if (wantsFit.current) void flow.fitView({ ...FIT_ALL, padding: "72px" });
    wantsFit.current = false;
  });

  const troubled = useMemo(
    () => new Set([...(validation?.errors ?? []), ...(validation?.warnings ?? [])].map(({ element_id }) => element_id)),
    [validation],
  );
  const names = useMemo(() => new Map(validation?.contracts.map((it) => [it.workflow_def_id, it.name])), [validation]);
  const lookOf = (place: Place, { id, workflow_def_id, enabled }: AnyElement): Look => {
    const { errors, warnings } = problemsAt(troubled.has(id) ? validation : undefined, place, id);
    const name = names.get(workflow_def_id ?? "");
    const count = errors.length + warnings.length;
    return {
      subtitle: enabled === false ? texts.disabled : (name ?? workflow_def_id ?? texts.noWorkflow),
      tone: errors.length > 0 ? "failed" : enabled === false ? "locked" : undefined,
      line: errors.length > 0 && place.kind === "link" ? "invalid" : enabled === false ? "dead" : undefined,
      status: count > 0 ? texts.problemCount(count) : undefined,
      badges: count > 0 && (
        <span
          role="img"
          aria-label={texts.problemCount(count)}
          className="fr-status-icon"
          data-tone={errors.length > 0 ? "danger" : "warning"}
        >
          {errors.length > 0 ? <CircleAlert /> : <TriangleAlert />}
        </span>
      ),
    };
  };
  const add = (kind: "entry" | "point"): void => {
    wantsFit.current = true;
    editAndSelect(addStation(network, kind, selected));
  };
  const arrange = (): void => {
    wantsFit.current = true;
    edit(arranged(network));
  };

  if (readOnly) return <NetworkCanvas network={network} selected={selected} lookOf={lookOf} onSelect={select} />;
  return (
    <NetworkCanvas
      network={network}
      selected={selected}
      lookOf={lookOf}
      onSelect={select}
      onMove={(place, position) => edit(update(network, place, { position }))}
      onConnect={(source, target) => editAndSelect(connect(network, source, target))}
      controls={<IconButton icon={LayoutGrid} label={texts.arrange} onClick={arrange} />}
    >
      <Panel position="top-left" className="fr-row fr-network-tools">
        <Button icon={Plus} onClick={() => add("point")}>
          {texts.addPoint}
        </Button>
        <Button icon={LogIn} onClick={() => add("entry")}>
          {texts.addEntry}
        </Button>
      </Panel>
    </NetworkCanvas>
  );
}
