export { accessibilityFaults } from "./accessibility";
export { launchBrowser, openPage } from "./browser";
export { servePage } from "./serve-page";
export { serveStudio } from "./serve-studio";
