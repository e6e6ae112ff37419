import type { LucideIcon } from "lucide-react";
import type { useTexts } from "../messages";

export interface Command {
  label: string;
  icon: LucideIcon;
  /** The first is the one that is shown. */
  keys: readonly string[];
  enabled: boolean;
  /** For one that turns something on and off. */
  pressed?: boolean;
  run(): void;
}

export type Commands = Record<keyof ReturnType<typeof useTexts>["commands"], Command>;
