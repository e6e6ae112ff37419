import type { WorkflowEngine } from "@fredica/core";
import type { Workplace } from "./workplace";

export interface PackSetup {
  workplace: Workplace;
  dataFolder: string;
  /** The database and the key in use, where they are files. */
  stateFiles?: readonly string[];
  /** The engine that these options will make, which keeps the saved models. */
  engine(): WorkflowEngine;
  /** All that the engine will be asked for, if that is known. */
  taskTypes?: readonly unknown[];
}
