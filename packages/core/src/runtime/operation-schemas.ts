import { definitionRequestSchemas } from "./definitions/requests";

export const operationSchemas = { ...definitionRequestSchemas };
