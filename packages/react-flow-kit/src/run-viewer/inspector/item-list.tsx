import type { NodeStatus, NodeTrace } from "@fredica/core/model";
import { itemIndexOf } from "@fredica/core/model";
import { type ReactNode, useState } from "react";
import { StatusIcon } from "../../ui/badge";
import { Button } from "../../ui/button";
import { useFormats } from "../../ui/formats";
import { useCommonTexts } from "../../ui/messages";
import { VirtualList } from "../../ui/virtual-list";
import { useTexts } from "../messages";
import { useRun } from "../run-context";
import { useNodeCaption } from "../use-node-caption";

/** The items of a `for_each`. A count narrows the list to its status. */
export function ItemList({ node }: { node: NodeTrace }): ReactNode {
  const texts = useTexts();
  const names = useCommonTexts().status;
  const formats = useFormats();
  const [only, setOnly] = useState<NodeStatus>();
  const items = node.items.filter((item): item is NodeTrace => item !== undefined && (!only || item.status === only));
  const counts = (Object.entries(node.itemTally) as [NodeStatus, number][]).filter(
    ([status, count]) => count > 0 || status === only,
  );
  return (
    <div className="fr-stack fr-items">
      <div className="fr-row">
        {counts.map(([status, count]) => (
          <Button
            key={status}
            size="small"
            aria-pressed={only === status}
            onClick={() => setOnly(only === status ? undefined : status)}
          >
            {names[status]} {formats.number(count)}
          </Button>
        ))}
      </div>
      <VirtualList label={texts.items} items={items} rowHeight={32} keyOf={({ path }) => path}>
        {(item) => <Item item={item} />}
      </VirtualList>
    </div>
  );
}

function Item({ item }: { item: NodeTrace }): ReactNode {
  const { select } = useRun();
  return (
    <button type="button" className="fr-item" onClick={() => select(item.path)}>
      <StatusIcon status={item.status} />
      <code>[{itemIndexOf(item.path)}]</code>
      <span className="fr-muted fr-truncate">{useNodeCaption(item)}</span>
    </button>
  );
}
