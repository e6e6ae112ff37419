import type { Locale, Theme } from "@fredica/react-flow-kit";
import { IconButton, Menu, useKit } from "@fredica/react-flow-kit/ui";
import {
  Activity,
  CalendarClock,
  Clapperboard,
  KeyRound,
  Languages,
  Moon,
  Sparkles,
  Sun,
  SunMoon,
  Waypoints,
  Workflow,
} from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { Link, useLocation } from "wouter";
import { useTexts } from "./messages";

const SECTIONS = [
  { name: "videos", icon: Clapperboard },
  { name: "workflows", icon: Workflow },
  { name: "runs", icon: Activity },
  { name: "networks", icon: Waypoints },
  { name: "schedules", icon: CalendarClock },
  { name: "models", icon: Sparkles },
  { name: "secrets", icon: KeyRound },
] as const;

/** The section of each page that has no link of its own. */
const HOMES: Record<string, string> = { editor: "workflows", network: "networks", "network-runs": "networks" };

const THEME_ICONS = { light: Sun, dark: Moon, system: SunMoon };
const LANGUAGES = [
  ["en", "English"],
  ["zh-CN", "简体中文"],
] as const;

export function Sidebar({
  onLocale,
  onTheme,
}: {
  onLocale(locale: Locale): void;
  onTheme(theme: Theme): void;
}): ReactNode {
  const texts = useTexts();
  const { theme } = useKit();
  const [, first = ""] = useLocation()[0].split("/");
  const current = SECTIONS.find(({ name }) => name === (HOMES[first] ?? first));
  const title = current && texts.sections[current.name];
  useEffect(() => {
    document.title = title ? `${title} · Fredica` : "Fredica";
  }, [title]);
  return (
    <header className="studio-sidebar">
      <Link href="/videos" className="studio-logo">
        <img src="/icon.svg" alt="Fredica" width={30} height={30} />
      </Link>
      <nav aria-label={texts.navigation}>
        {SECTIONS.map(({ name, icon: Icon }) => (
          <Link key={name} href={`/${name}`} aria-current={name === current?.name ? "page" : undefined}>
            <Icon />
            <span>{texts.sections[name]}</span>
          </Link>
        ))}
      </nav>
      <div className="studio-preferences">
        <Menu
          trigger={<IconButton icon={Languages} label={texts.language} />}
          items={LANGUAGES.map(([locale, label]) => ({ label, onSelect: () => onLocale(locale) }))}
        />
        <Menu
          trigger={<IconButton icon={THEME_ICONS[theme]} label={texts.theme} />}
          items={(["light", "dark", "system"] as const).map((choice) => ({
            label: texts.themes[choice],
            icon: THEME_ICONS[choice],
            onSelect: () => onTheme(choice),
          }))}
        />
      </div>
    </header>
  );
}
