/**
 * Wakes one worker, on any machine, when the store has tasks for it. Workers with the same task types share an inbox,
 * and a job says only that tasks of one type are ready. The store decides who runs them, so a job that is lost, late or
 * delivered twice costs time and nothing else.
 */
export interface Queue {
  /** How often workers look in the store for tasks whose job was lost, or that should come before their own. */
  readonly pollMs: number;
  /** An engine opens one connection to post on, and a worker a second to take from. */
  open(): Promise<QueueConnection>;
}

export interface QueueConnection {
  /** Adds a job, unless the inbox holds one for the same type that `take` has not yet given out. */
  post(inbox: string, taskType: string): Promise<void>;
  /** Waits for a job, removes it, and gives its task type. Calls name the same inbox, and never overlap. */
  take(inbox: string): Promise<string>;
  /** Ends a `take` that is waiting. */
  close(): Promise<void>;
}
