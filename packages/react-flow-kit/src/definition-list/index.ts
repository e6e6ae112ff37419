export { WorkflowDefListPage, type WorkflowDefListPageProps } from "./workflow-def-list-page";
