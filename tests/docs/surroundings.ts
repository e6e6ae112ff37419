// What the manual's short blocks take for granted: the reader's own values, and a few well-known imports.
import type { DefinitionInput, Executor, Store, TaskContext, TaskType, WorkflowEngine } from "@fredica/core";
import type { Authorize } from "@fredica/http";
import type { Express } from "express";
import type { ZodType } from "zod";

export { default as assert } from "node:assert/strict";
export { copyFile, readFile, writeFile } from "node:fs/promises";
export { test } from "node:test";
export { useState } from "react";
export { z } from "zod";

export declare const engine: WorkflowEngine;
export declare const staging: WorkflowEngine;
export declare const production: WorkflowEngine;
export declare const store: Store;
export declare const MyStore: new () => Store;
export declare const executors: Executor[];
export declare const greet: Executor;
export declare const taskTypes: TaskType[];
export declare const definition: DefinitionInput;
export declare const inputs: Record<string, string>;
export declare const graph: unknown;
export declare const task: TaskContext;
export declare const payload: { input_path: string; output_path: string; overwrite: boolean };

export declare const id: string;
export declare const url: string;
export declare const token: string;
export declare const api_key: string;
export declare const secretKey: string;

export declare const app: Express;
export declare const authorize: Authorize;
export declare function currentToken(): Promise<string>;
export declare function userOf(request: Request): Promise<{ may: string[]; company: string } | undefined>;

export interface Orders {
  get(id: string): Promise<{ id: string }>;
}
export declare const orderSchema: ZodType;
export declare function ordersOf(tenantId: string | null): Orders;
