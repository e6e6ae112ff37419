import type { WorkflowNode } from "@fredica/core/model";
import { Handle, type NodeProps, Position } from "@xyflow/react";
import { createElement, Fragment, memo, type ReactNode } from "react";
import { viewOf } from "../kinds/kind-views";
import { useKit } from "../provider/fredica-provider";
import { useWords } from "../provider/messages";
import { CARD_HEIGHT, type Card, type CardNode, type CardPort, ERROR_HANDLE_TOP, handleIds } from "./card";
import { useGraphTexts } from "./messages";
import { NodeIcon } from "./node-icon";
import { taskName } from "./task-name";
import { useTaskType } from "./task-types";

/** The two main handles, level with a card's title. */
function FlowHandles({ isConnectable = false }: { isConnectable?: boolean }): ReactNode {
  const style = { top: CARD_HEIGHT / 2 };
  return (
    <>
      <Handle id={handleIds.in} type="target" position={Position.Left} isConnectable={isConnectable} style={style} />
      <Handle id={handleIds.out} type="source" position={Position.Right} isConnectable={isConnectable} style={style} />
    </>
  );
}

function Ports(props: { ports: readonly CardPort[]; type: "source" | "target"; isConnectable: boolean }): ReactNode {
  const { ports, type, isConnectable } = props;
  if (ports.length === 0) return null;
  const position = type === "source" ? Position.Right : Position.Left;
  return (
    <div className="fr-node-port-list" data-side={position}>
      {ports.map((port) => (
        <div
          key={port.name}
          className="fr-node-port"
          data-type={port.type}
          title={[port.name, port.type].filter(Boolean).join(": ")}
        >
          <span className="fr-truncate" data-required={port.required || undefined}>
            {port.name}
          </span>
          <Handle id={handleIds.port(port.name)} type={type} position={position} isConnectable={isConnectable} />
        </div>
      ))}
    </div>
  );
}

/** Lets an id wrap after its underscores. */
function breakable(title: string): ReactNode {
  return createElement(
    Fragment,
    null,
    ...title
      .split(/(?<=_)/)
      .flatMap((part, index) => (index > 0 ? [createElement("wbr", { key: index }), part] : part)),
  );
}

/** A node's face, with its handles. It must be inside a React Flow node. */
export function NodeCard({ card, isConnectable = false }: { card: Card; isConnectable?: boolean }): ReactNode {
  const { node, kind, inputs = [], outputs = [], progress } = card;
  const { onError } = useGraphTexts();
  const say = useWords();
  const view = viewOf(kind);
  const { nodeRenderers, translate } = useKit();
  // In the editor, the node is as it will be saved.
  const title = node ? translate(card.title, node.id) : card.title;
  const rendererName = [node?.task_type, node?.type].find((name) => name && Object.hasOwn(nodeRenderers, name));
  const Custom = rendererName && nodeRenderers[rendererName];
  const taskType = useTaskType(node?.task_type);
  const about = card.subtitle ?? (node?.task_type && taskName(node.task_type, taskType));
  const subtitle = about ? translate(about, node?.task_type ?? node?.sub_def_id ?? "") : view && say(view.name);
  return (
    <div className="fr-node" data-look={card.tone} data-stacked={card.stacked || undefined}>
      <div className="fr-node-head">
        {Custom ? (
          <div className="fr-grow">
            <Custom node={node as WorkflowNode} />
          </div>
        ) : (
          <>
            <NodeIcon kind={kind} taskType={node?.task_type}>
              {card.icon}
            </NodeIcon>
            <div className="fr-node-text" title={title}>
              <div className="fr-node-title">{breakable(title)}</div>
              {subtitle && <div className="fr-node-subtitle fr-truncate">{subtitle}</div>}
            </div>
          </>
        )}
        {card.badges && <div className="fr-node-badges">{card.badges}</div>}
      </div>
      {inputs.length + outputs.length > 0 && (
        <div className="fr-node-ports">
          <Ports ports={inputs} type="target" isConnectable={isConnectable} />
          <Ports ports={outputs} type="source" isConnectable={isConnectable} />
        </div>
      )}
      {progress !== undefined && <div className="fr-node-progress" style={{ scale: `${progress} 1` }} />}
      <FlowHandles isConnectable={isConnectable} />
      {card.errorHandle && (
        <Handle
          id={handleIds.error}
          type="source"
          position={Position.Right}
          style={{ top: ERROR_HANDLE_TOP }}
          title={onError}
          isConnectable={isConnectable}
          className="fr-error-handle"
        />
      )}
    </div>
  );
}

/** React Flow hands a node its position too, which must not draw it again at each step of a drag. */
export const CardNodeView = memo(
  ({ data, isConnectable }: NodeProps<CardNode>) => <NodeCard card={data.card} isConnectable={isConnectable} />,
  (before, after) => before.data === after.data && before.isConnectable === after.isConnectable,
);
