// What a host needs to make pages that look like the kit's, as the studio does.
export { Badge, StatusBadge, StatusIcon } from "./badge";
export { Button, IconButton } from "./button";
export { ActionDialog, DeleteDialog, Dialog } from "./dialog";
export { downloadUrl } from "./download-file";
export { Callout, EmptyState, ErrorNotice, ProgressBar, Spinner } from "./feedback";
export { Field } from "./field";
export { useFormats } from "./formats";
export { CheckField, Fold, Options, SearchInput, SelectField, TextField } from "./inputs";
export { Menu } from "./menu";
export { useCommonTexts } from "./messages";
export { ListRow, Page, PagedList } from "./page";
export { Tabs } from "./tabs";
