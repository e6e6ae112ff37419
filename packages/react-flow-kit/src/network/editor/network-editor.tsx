import { clsx } from "clsx";
import { forwardRef, type ReactNode, type Ref, useState } from "react";
import { useResource } from "../../provider/resources";
import { Root } from "../../provider/root";
import { LoadFailure } from "../../saving/load-failure";
import { Session } from "../../session/session";
import { Spinner } from "../../ui/feedback";
import { useNetworks } from "../client";
import type { NetworkEditorHandle, NetworkEditorProps } from "./editor-props";
import { Workbench } from "./workbench";

/** Draws a network, checks it as it changes, saves it and starts its runs. It fills its parent. */
export const NetworkEditor = forwardRef<NetworkEditorHandle, NetworkEditorProps>(function NetworkEditor(
  { className, style, networkId, onSaved, ...rest },
  handle,
) {
  return (
    <Root className={clsx("fr-network", className)} style={style}>
      <Session asked={networkId}>
        {({ openedId, moveTo }) => (
          <Loader
            {...rest}
            networkId={openedId}
            handle={handle}
            onSaved={(network) => {
              moveTo(network.id);
              onSaved?.(network);
            }}
          />
        )}
      </Session>
    </Root>
  );
});

function Loader({ networkId, ...props }: NetworkEditorProps & { handle: Ref<NetworkEditorHandle> }): ReactNode {
  const networks = useNetworks();
  // Read once and never from a cache: an editor must start from the newest version, and then keep its own.
  const [opening] = useState(Math.random);
  const { data, error, refetch } = useResource(
    ["network", networkId, opening],
    () => networks.get(networkId as string),
    {
      enabled: networkId !== undefined,
      staleTime: Number.POSITIVE_INFINITY,
      gcTime: 0,
    },
  );
  if (data || networkId === undefined) return <Workbench {...props} stored={data} />;
  return error ? <LoadFailure kind="network" id={networkId} error={error} onRetry={refetch} /> : <Spinner />;
}
