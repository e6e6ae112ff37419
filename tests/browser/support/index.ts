export { accessibilityFaults } from "./accessibility";
export { backedUp, backupNames, crash } from "./backups";
export { launchBrowser, launchProfile, newContext, openPage } from "./browser";
export { servePage } from "./serve-page";
export { serveStudio } from "./serve-studio";
