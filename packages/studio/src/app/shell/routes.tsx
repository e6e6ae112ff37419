import { EmptyState } from "@fredica/react-flow-kit/ui";
import { Compass } from "lucide-react";
import type { ReactNode } from "react";
import { Redirect, Route, Switch } from "wouter";
import { ModelsPage } from "../models/models-page";
import { NetworkPage, NetworkRunPage, NetworksPage } from "../network-pages";
import { idIn } from "../paths";
import { RunPage } from "../runs/run-page";
import { RunsPage } from "../runs/runs-page";
import { SchedulesPage } from "../schedules/schedules-page";
import { SecretsPage } from "../secrets/secrets-page";
import { VideoPage } from "../videos/video-page";
import { VideosPage } from "../videos/videos-page";
import { EditorPage, WorkflowsPage } from "../workflows/workflow-pages";
import { useTexts } from "./messages";

export function Routes(): ReactNode {
  const texts = useTexts();
  return (
    <Switch>
      <Route path="/">
        <Redirect to="/videos" replace />
      </Route>
      <Route path="/videos" component={VideosPage} />
      <Route path="/videos/:id">{({ id }) => <VideoPage key={id} runId={idIn(id)} />}</Route>
      <Route path="/workflows" component={WorkflowsPage} />
      <Route path="/editor/:id?">{({ id }) => <EditorPage id={id && idIn(id)} />}</Route>
      <Route path="/runs" component={RunsPage} />
      <Route path="/runs/:id">{({ id }) => <RunPage id={idIn(id)} />}</Route>
      <Route path="/networks" component={NetworksPage} />
      <Route path="/network/:id?">{({ id }) => <NetworkPage id={id && idIn(id)} />}</Route>
      <Route path="/network-runs/:id">{({ id }) => <NetworkRunPage id={idIn(id)} />}</Route>
      <Route path="/schedules" component={SchedulesPage} />
      <Route path="/models" component={ModelsPage} />
      <Route path="/secrets" component={SecretsPage} />
      <Route>
        <EmptyState icon={Compass} title={texts.noSuchPage} />
      </Route>
    </Switch>
  );
}
