import "@fontsource-variable/inter/wght.css";
import "@fredica/react-flow-kit/styles.css";
import "./shell/shell.css";
import "./videos/videos.css";
import { createRoot } from "react-dom/client";
import { Studio } from "./shell/studio";

createRoot(document.getElementById("root") as HTMLElement).render(<Studio />);
