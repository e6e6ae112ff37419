import type { HostNames } from "@fredica/core/model";
import { useMemo } from "react";
import type { KitClient } from "../provider/client";
import { useResource } from "../provider/resources";

/** The host's names, with those of the stored secrets. A name with "/" in it cannot be read by a template. */
export function useHostNames(client: KitClient | undefined, given: HostNames | undefined, enabled: boolean): HostNames {
  const { data } = useResource(["secrets", "names"], () => client?.secrets?.list({ limit: 200 }) ?? { items: [] }, {
    enabled,
  });
  return useMemo(() => {
    const names = data?.items.filter(({ name }) => !name.includes("/")) ?? [];
    return {
      secrets: { properties: Object.fromEntries(names.map(({ name }) => [name, { type: "string" }])) },
      ...given,
    };
  }, [data, given]);
}
