import { checkRequest, FredicaError } from "@fredica/core";
import { messageOf } from "@fredica/core/internal";
import { networkRequestSchemas } from "../model/requests";

/** Checks a request and gives a copy, so that what the caller does to its objects afterwards reaches nothing. */
export function admit<Request>(call: keyof typeof networkRequestSchemas, request: Request): Request {
  checkRequest(networkRequestSchemas[call], request, call);
  try {
    return JSON.parse(JSON.stringify(request, refuseWhatIsLost));
  } catch (cause) {
    throw new FredicaError("invalid_request", `${call}: the request is not JSON: ${messageOf(cause)}`, {}, { cause });
  }
}

function refuseWhatIsLost(key: string, value: unknown): unknown {
  if (typeof value === "number" && !Number.isFinite(value)) throw new Error(`${JSON.stringify(key)} is ${value}.`);
  return value;
}
