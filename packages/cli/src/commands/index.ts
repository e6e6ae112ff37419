// The commands that need no more than the engine. They are built into one file.
export { reportError } from "../terminal/report-error";
export { printJson } from "../terminal/streams";
export { backup } from "./backup";
export { graph } from "./graph";
export { init } from "./init";
export { run } from "./run";
export { approve } from "./runs/approve";
export { cancel } from "./runs/cancel";
export { follow } from "./runs/follow";
export { list as listRuns } from "./runs/list";
export { prune } from "./runs/prune";
export { resume } from "./runs/resume";
export { show } from "./runs/show";
export * as schedules from "./schedules";
export { schema } from "./schema";
export * as secrets from "./secrets";
export { validate } from "./validate";
export * as workflows from "./workflows";
