export const operationSchemas = {};
