export { sqlStore as default } from "../store-sql/tsup.store";
