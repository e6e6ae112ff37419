import type { Options } from "tsup";
import { library } from "../../tsup.base";
import { buildApp } from "./scripts/build-app";

export default { ...library, shims: true, onSuccess: () => buildApp("dist/app") } satisfies Options;
