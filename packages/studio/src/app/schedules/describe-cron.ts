import type { Locale } from "@fredica/react-flow-kit";
import cronstrue from "cronstrue";
import "cronstrue/locales/zh_CN.js";

/** A cron expression in words, or undefined if it cannot be read. */
export function describeCron(cron: string, locale: Locale): string | undefined {
  try {
    return cronstrue.toString(cron, { locale: locale.replace("-", "_"), use24HourTimeFormat: true, verbose: true });
  } catch {
    return undefined;
  }
}
