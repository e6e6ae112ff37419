import type { FredicaConfig } from "../config";
import { checkEncoders } from "../doctor/encoders";
import type { Finding } from "../doctor/finding";
import { checkPrograms } from "../doctor/programs";
import { attempt, checkDatabase } from "../doctor/setup";
import { checkTranscriber } from "../doctor/transcriber";
import { EXIT } from "../exit-codes";
import type { HostOptions } from "../host/host-options";
import { configOf } from "../host/packs";
import { withScratchEngine } from "../host/scratch-engine";
import { currentWorkplace, type Workplace } from "../host/workplace";
import { counted } from "../terminal/counted";
import { printJson } from "../terminal/streams";
import { printTable } from "../terminal/table";

/** Goes on past whatever is broken, so that one look shows it all. */
export async function doctor(options: HostOptions): Promise<number> {
  let config: FredicaConfig = {};
  let workplace: Workplace | undefined;
  const settings = await attempt("settings", async () => {
    const here = currentWorkplace(options);
    config = await configOf(here);
    const types = await withScratchEngine(here, (engine) => engine.taskTypes());
    workplace = here;
    return [
      {
        name: "settings",
        status: "ok",
        detail: `${here.config ?? "No config file"}, ${counted(types.length, "task type")}`,
      },
    ];
  });
  const database = await attempt("database", () => checkDatabase(options));
  const programs = await checkPrograms(config.media?.programs ?? {});
  const place = workplace;
  const canEncode = place && programs.every(({ name, status }) => !name.startsWith("ff") || status === "ok");

  const findings: Finding[] = [
    { name: "node", status: "ok", detail: process.versions.node },
    ...settings,
    ...database,
    ...(await attempt("transcriber", () => checkTranscriber(config, options))),
    ...programs,
    ...(canEncode ? await attempt("encoders", () => checkEncoders(place, config.media?.programs?.ffmpeg)) : []),
  ];
  const rows = findings.map(({ name, status, detail }) => [name, status, detail]);
  if (options.json) printJson({ items: findings });
  else printTable(["CHECK", "STATUS", "DETAIL"], rows, { isWhole: true });
  return findings.some(({ status }) => status === "failed") ? EXIT.failed : EXIT.ok;
}
