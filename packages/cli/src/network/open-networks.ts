import type { WorkflowEngine } from "@fredica/core";
import { Networks, type NetworksOptions } from "@fredica/network";
import { Refusal } from "../refusal";

/** Networks that take up no run but those that `work` starts or stops. */
export async function withNetworks<Result>(
  engine: WorkflowEngine,
  work: (networks: Networks) => Promise<Result>,
  limits: NetworksOptions["limits"] = {},
): Promise<Result> {
  const networks = new Networks({ engine, limits, carriesOn: false });
  await networks.start();
  try {
    return await work(networks);
  } finally {
    await networks.stop();
  }
}

export async function runIdOf({ runs }: Networks, reference: string): Promise<string> {
  const id = reference === "last" ? (await runs.list({ limit: 1 })).items[0]?.id : reference;
  if (id === undefined) throw new Refusal("network_run_not_found", "There is no network run yet.");
  return id;
}
