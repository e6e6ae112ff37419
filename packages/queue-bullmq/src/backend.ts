import type { Job, Queue, Worker, WorkerOptions } from "bullmq";

export const TIMEOUT_MS = 10_000;

/** BullMQ on one kind of server. */
export interface Backend {
  /** Shows that the server can be used, and migrates it if need be. */
  prepare(): Promise<void>;
  newQueue(name: string): Queue;
  newWorker(name: string, options: Omit<WorkerOptions, "connection">): Worker;
  /** Gives a job or, after a wait, nothing. */
  nextJob(worker: Worker, token: string): Promise<Job | undefined>;
  /** Breaks the connections that closing has left open, or waiting for a silent server. */
  cutOff?(): void;
}
