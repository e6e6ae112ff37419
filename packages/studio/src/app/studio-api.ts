import { FredicaError } from "@fredica/core/model";
import { useResource } from "@fredica/react-flow-kit/ui";
import type { StudioSettings } from "../studio-settings";
import type { SaveTranscriberRequest } from "../transcriber-setting";
import type { FileKind } from "../video";

function failureOf(status: number, body: string): Error {
  try {
    const { error, message } = JSON.parse(body);
    return new FredicaError<string>(error, message ?? body);
  } catch {
    return new FredicaError<string>(body ? "internal_error" : "server_unreachable", body || `No answer (${status}).`);
  }
}

async function ask(path: string, method = "GET", body?: string): Promise<Response> {
  const response = await fetch(`/studio/${path}`, { method, body }).catch(() => Response.error());
  if (!response.ok) throw failureOf(response.status, await response.text());
  return response;
}

/** Reads one of the studio's own routes. */
export async function load<Answer>(path: string): Promise<Answer> {
  return (await ask(path)).json();
}

export async function deleteVideo(runId: string): Promise<void> {
  await ask(`videos/${encodeURIComponent(runId)}`, "DELETE");
}

export async function saveTranscriber(request: SaveTranscriberRequest): Promise<void> {
  await ask("transcriber", "PUT", JSON.stringify(request));
}

export function useSettings(): StudioSettings | undefined {
  return useResource(["settings"], () => load<StudioSettings>("settings")).data;
}

export function fileUrl(runId: string, kind: FileKind): string {
  return `/studio/videos/${encodeURIComponent(runId)}/${kind}`;
}

/** Gives the file's path on the server. `fetch` cannot tell how much of a body it has sent. */
export function upload(file: File, signal: AbortSignal, onProgress: (fraction: number) => void): Promise<string> {
  signal.throwIfAborted();
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("PUT", `/studio/uploads?${new URLSearchParams({ name: file.name })}`);
    request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
    request.onloadend = () => {
      if (request.status === 201) resolve(JSON.parse(request.responseText).path);
      else reject(failureOf(request.status, request.responseText));
    };
    signal.addEventListener("abort", () => request.abort());
    request.send(file);
  });
}

export function hasFile(runId: string, kind: FileKind): Promise<boolean> {
  return fetch(fileUrl(runId, kind), { method: "HEAD" }).then(
    ({ ok }) => ok,
    () => false,
  );
}
