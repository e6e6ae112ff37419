import { FredicaError } from "@fredica/core";
import { quote } from "@fredica/core/internal";
import type { NetworkErrorCode } from "../model/errors";

export function networkError(code: NetworkErrorCode, message: string, details = {}): FredicaError<NetworkErrorCode> {
  return new FredicaError<NetworkErrorCode>(code, message, details);
}

export function networkNotFound(id: string): Error {
  return networkError("network_not_found", `There is no network with the id ${quote(id)}.`, { id });
}

export function networkRunNotFound(id: string): Error {
  return networkError("network_run_not_found", `There is no network run with the id ${quote(id)}.`, { id });
}

export function runNotEnded(id: string, action: string): Error {
  const message = `The network run ${quote(id)} cannot be ${action} until it ends. Wait for it, or stop it.`;
  return new FredicaError("run_not_ended", message, { id });
}

export function runInProgress(networkId: string, runIds: readonly string[], fix: string): Error {
  const runs = runIds.length === 1 ? `a run in progress (${runIds[0]})` : `${runIds.length} runs in progress`;
  const details = { network_id: networkId, run_ids: runIds };
  return networkError("network_run_in_progress", `The network ${quote(networkId)} has ${runs}. ${fix}`, details);
}

export function versionConflict(id: string, expected: number, actual: number): Error {
  const message =
    expected === 0
      ? `There is a network with the id ${quote(id)} already. Choose another id, or give expected_version: ${actual} to replace it.`
      : `The network ${quote(id)} is at version ${actual}, not ${expected}. Read it again, and make your change there.`;
  return new FredicaError("version_conflict", message, { id, expected_version: expected, current_version: actual });
}

export function networksStopped(): Error {
  return networkError(
    "networks_stopped",
    "Networks have stopped. Their runs are stored, and the next process carries on.",
  );
}

export function hasCode(error: unknown, ...codes: string[]): boolean {
  return error instanceof FredicaError && codes.includes(error.code);
}

/** Whether the engine has refused a request itself, and not merely been unable to answer. */
export function isRefusal(error: unknown): error is FredicaError {
  return error instanceof FredicaError && !hasCode(error, "store_unavailable", "engine_stopped", "engine_not_started");
}

export function lacksWorker(error: unknown): boolean {
  if (!hasCode(error, "invalid_definition")) return false;
  const problems = (error as FredicaError).details.errors as { code: string }[];
  return problems.some(({ code }) => code === "unknown_task_type");
}
