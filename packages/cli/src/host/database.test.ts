import { expect, it } from "vitest";
import { Database } from "./database";

const shown = (database) => `${new Database({ database }, "/data")}`;

it.each([
  ["postgres://ada:hunter2@db.test:5432/flows", "postgres://ada:***@db.test:5432/flows"],
  ["postgresql://ada:hun@ter2@db.test/flows?sslmode=require", "postgresql://ada:***@db.test/flows?sslmode=require"],
  ["postgres://ada:hunter2@/flows?host=/run/postgresql", "postgres://ada:***@/flows?host=/run/postgresql"],
  ["postgres://db.test/flows?password=hunter2&user=ada", "postgres://db.test/flows?password=***&user=ada"],
  ["sqlite:///srv/flows.db", "/srv/flows.db"],
  ["/srv/my flows.db", "/srv/my flows.db"],
])("shows %s as %s", (given, wanted) => {
  expect(shown(given)).toBe(wanted);
});

it.each([
  ":memory:",
  "mysql://ada:hunter2@db.test/flows",
  "postgres:/ada:hunter2@db.test/flows",
  "ada:hunter2@db.test/flows",
  "host=db.test password=hunter2",
  "postgres://ada:hunter2/x@db.test/flows",
  "postgres://ada:12#hunter2@db.test/flows",
  "postgres://ada:12?hunter2@db.test/flows",
  "postgres://ada:hunter2 x@db.test/flows",
])("refuses %j, and does not quote it", (given) => {
  expect(() => shown(given)).toThrow(/^(?!.*hunter2).*database/);
});
