import type { ReactNode } from "react";
import { type ButtonProps, IconButton } from "../../ui/button";
import { showKeys } from "../../ui/keys";
import type { Command } from "./commands";

export function CommandButton({ command, ...button }: ButtonProps & { command: Command }): ReactNode {
  const { label, icon, keys, enabled, pressed, run } = command;
  const title = keys[0] ? `${label} (${showKeys(keys[0])})` : label;
  return (
    <IconButton
      {...button}
      icon={icon}
      label={label}
      title={title}
      aria-pressed={pressed}
      disabled={!enabled}
      onClick={run}
    />
  );
}
