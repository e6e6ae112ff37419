import { FredicaProvider, type Locale, type Theme } from "@fredica/react-flow-kit";
import { Root } from "@fredica/react-flow-kit/ui";
import { type ReactNode, useEffect } from "react";
import { Router } from "wouter";
import { client } from "../client";
import { builtInChinese } from "../workflows/built-in-chinese";
import { useGuardedLocation } from "./guarded-location";
import { Main } from "./main-area";
import { Routes } from "./routes";
import { Sidebar } from "./sidebar";
import { usePreference } from "./use-preference";

export function Studio(): ReactNode {
  const browserLocale = navigator.language.startsWith("zh") ? "zh-CN" : "en";
  const [locale, setLocale] = usePreference<Locale>("locale", ["en", "zh-CN"], browserLocale);
  const [theme, setTheme] = usePreference<Theme>("theme", ["light", "dark", "system"], "system");
  useEffect(() => {
    document.documentElement.lang = locale;
  }, [locale]);
  return (
    <FredicaProvider
      client={client}
      // The studio has no users of its own, and the kit keeps accounts apart.
      recoveryKey="studio"
      locale={locale}
      theme={theme}
      translate={locale === "zh-CN" ? builtInChinese : undefined}
    >
      <Router hook={useGuardedLocation}>
        <Root className="studio">
          <Sidebar onLocale={setLocale} onTheme={setTheme} />
          <Main>
            <Routes />
          </Main>
        </Root>
      </Router>
    </FredicaProvider>
  );
}
