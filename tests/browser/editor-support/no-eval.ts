import { config } from "zod";

// Otherwise zod tries `eval` once and does without, which the page's policy reports.
config({ jitless: true });
