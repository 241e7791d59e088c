/* Written by npm run generate, from the server's pydantic models. Do not edit. */

export interface Api {
  replies: Replies;
  requests: Requests;
  variables: Variables;
}
export interface Replies {
  baseline: Done;
  'cohorts/preview': RulePreview;
  'cohorts/remove': Done;
  'cohorts/save': Done;
  'cohorts/split': Split;
  'cohorts/split/preview': Split;
  columns: ColumnList;
  'columns/values': ValueList;
  'jobs/cancel': Job;
  'jobs/start': Job;
  'jobs/status': Job;
  'models/remove': Done;
  'models/rename': Done;
  'notebooks/add': Done;
  'notebooks/remove': Done;
  overview: Overview;
  positive: Done;
  'projects/create': Done;
  'projects/remove': Done;
  'projects/rename': Done;
  'register/cell': Text;
  'register/preview': FilePreview;
  restore: Done;
  table: TableView;
  'table/export': Text;
}
export interface Done {}
export interface RulePreview {
  /**
   * As typed, or written from the tree. Empty while the tree is incomplete.
   */
  text: string;
  /**
   * Null where the text does not parse.
   */
  tree: Group | null;
  /**
   * Null where there is a fault, or no dataset yet.
   */
  rows: number | null;
  total: number | null;
  /**
   * The classes, or for regression the target's quartiles.
   */
  mix: LabelShare[];
  fault: RuleFault | null;
  warnings: string[];
}
/**
 * Conditions and groups joined by one word. A rule's root is always a group.
 */
export interface Group {
  kind: 'group';
  combine: 'and' | 'or';
  negated: boolean;
  children: (Condition | Group)[];
}
/**
 * A test of one column: no operand for the missing tests, two for `between`, a list for `in`.
 */
export interface Condition {
  kind: 'condition';
  column: string;
  operator:
    | '=='
    | '!='
    | '<'
    | '<='
    | '>'
    | '>='
    | 'in'
    | 'not in'
    | 'between'
    | 'is missing'
    | 'is not missing'
    | 'contains'
    | 'contains word'
    | 'matches';
  operands: Operand[];
}
/**
 * A value, or another column. Numbers stay text, since JavaScript would round large integers.
 */
export interface Operand {
  kind: 'text' | 'number' | 'boolean' | 'column';
  text: string;
}
export interface LabelShare {
  label: string;
  rows: number;
  share: number;
  overall_share: number;
}
export interface RuleFault {
  message: string;
  /**
   * The fault is at `text[start:end]`, counted in code points.
   */
  start: number;
  end: number;
}
export interface Split {
  parts: SplitPart[];
}
export interface SplitPart {
  name: string;
  rule: string;
  rows: number;
}
export interface ColumnList {
  dataset: string;
  columns: ColumnEntry[];
}
export interface ColumnEntry {
  name: string;
  /**
   * Dates are written as text operands, such as `2024-01-31`.
   */
  kind: 'number' | 'text' | 'boolean' | 'date' | 'other';
  is_target: boolean;
  missing: number;
  distinct: number;
  low: string | null;
  high: string | null;
  /**
   * Those that suit the column, the most usual first.
   */
  operators: (
    | '=='
    | '!='
    | '<'
    | '<='
    | '>'
    | '>='
    | 'in'
    | 'not in'
    | 'between'
    | 'is missing'
    | 'is not missing'
    | 'contains'
    | 'contains word'
    | 'matches'
  )[];
}
export interface ValueList {
  values: ValueCount[];
  /**
   * How many further values match the search.
   */
  more: number;
}
export interface ValueCount {
  operand: Operand;
  rows: number;
}
export interface Job {
  id: string;
  state: 'running' | 'done' | 'failed' | 'canceled';
  step: string;
  /**
   * From 0 to 1.
   */
  progress: number;
  error: string | null;
  card: ResultCard | null;
}
export interface ResultCard {
  model: string;
  version: number;
  /**
   * Such as `registered`, `new version` or `unchanged`.
   */
  status: string;
  baseline: boolean;
  /**
   * The dataset's name, size and task.
   */
  dataset: string;
  figures: Figure[];
  notes: string[];
}
export interface Figure {
  label: string;
  text: string;
}
export interface Overview {
  /**
   * The store's folder, for display.
   */
  store: string;
  projects: string[];
  project: string;
  /**
   * As `name@1`.
   */
  baseline: string | null;
  notebooks: NotebookEntry[];
  /**
   * Those with no notebook.
   */
  other_models: ModelEntry[];
  cohorts: CohortEntry[];
  datasets: DatasetEntry[];
  metrics: MetricEntry[];
  /**
   * Code that registers a model in this project.
   */
  snippet: string;
}
export interface NotebookEntry {
  id: number;
  name: string;
  /**
   * Null where the file is gone or cannot be opened from here.
   */
  path: string | null;
  models: ModelEntry[];
}
export interface ModelEntry {
  name: string;
  /**
   * The latest. Versions count from 1, and `name@1` names an older one.
   */
  version: number;
  /**
   * Which of this model's versions is the baseline, if any.
   */
  baseline_version: number | null;
  cell_id: string | null;
  headline: Headline;
}
/**
 * One metric on all rows.
 */
export interface Headline {
  label: string;
  text: string;
  dataset: string;
}
export interface CohortEntry {
  name: string;
  /**
   * Null for `All`, which cannot be edited or removed.
   */
  rule: string | null;
  sizes: CohortSize[];
}
export interface CohortSize {
  dataset: string;
  /**
   * Null where the rule does not apply to the dataset; `note` says why.
   */
  rows: number | null;
  share: number | null;
  note: string | null;
}
export interface DatasetEntry {
  name: string;
  rows: number;
  task: 'binary' | 'multiclass' | 'regression';
  target: string;
  classes: string[];
  positive: string | null;
}
export interface MetricEntry {
  id: string;
  label: string;
}
export interface Text {
  text: string;
}
export interface FilePreview {
  columns: string[];
  /**
   * The first few.
   */
  rows: string[][];
  /**
   * A column that one of the project's datasets has as its target.
   */
  target: string | null;
}
export interface TableView {
  mode: 'absolute' | 'comparative';
  group_by: 'model' | 'cohort';
  /**
   * One sentence on how to read the table.
   */
  caption: string;
  columns: TableColumn[];
  sections: Section[];
  notices: Notice[];
}
export interface TableColumn {
  id: string;
  label: string;
  /**
   * A second line for the header, such as the positive class. May be empty.
   */
  detail: string;
  description: string;
  higher_is_better: boolean;
  legend: Legend | null;
}
/**
 * The two ends of a column's shading, left to right, or worse to better.
 */
export interface Legend {
  low: string;
  high: string;
}
/**
 * The rows of one dataset.
 */
export interface Section {
  dataset: string;
  description: string;
  rows: TableRow[];
}
export interface TableRow {
  key: RowKey;
  /**
   * The label to show: `name`, or `name@1` once a newer version exists.
   */
  model: string;
  cohort: string;
  size: string;
  starts_group: boolean;
  baseline: boolean;
  reference: boolean;
  /**
   * Its changes are against other rows of data: another cohort or dataset.
   */
  unpaired: boolean;
  cells: Cell[];
}
/**
 * Names one row, and keeps naming it when the model gets a newer version.
 */
export interface RowKey {
  /**
   * Always with its version, as `name@2`.
   */
  model: string;
  dataset: string;
  cohort: string;
}
export interface Cell {
  /**
   * The value; a dash where it is undefined; empty where the metric does not apply.
   */
  text: string;
  /**
   * Such as `(0.038 ↑)`, or empty.
   */
  change: string;
  tone: 'none' | 'value' | 'better' | 'worse';
  /**
   * The opacity of the tone's hue, from 0 to 1, to be used as it is.
   */
  strength: number;
  /**
   * A sentence for hover and screen readers.
   */
  title: string;
}
export interface Notice {
  text: string;
  /**
   * What would settle it: making `model` the baseline, or scoring `model` on `dataset`.
   */
  offer: ('set_baseline' | 'evaluate') | null;
  model: string | null;
  dataset: string | null;
}
export interface Requests {
  baseline: Named;
  'cohorts/preview': RuleDraft;
  'cohorts/remove': Named;
  'cohorts/save': SaveCohort;
  'cohorts/split': SplitRequest;
  'cohorts/split/preview': SplitRequest;
  columns: OnDataset;
  'columns/values': ValueSearch;
  'jobs/cancel': JobId;
  'jobs/start': JobRequest;
  'jobs/status': JobId;
  'models/remove': Named;
  'models/rename': Rename;
  'notebooks/add': NotebookPath;
  'notebooks/remove': NotebookId;
  overview: Scope;
  positive: SetPositive;
  'projects/create': Named;
  'projects/remove': Named;
  'projects/rename': Rename;
  'register/cell': CellRequest;
  'register/preview': FileRequest;
  restore: Restore;
  table: TableRequest;
  'table/export': ExportRequest;
}
export interface Named {
  /**
   * The file browser's folder, which decides the store.
   */
  folder?: string;
  /**
   * By default the one that changed last.
   */
  project?: string | null;
  name: string;
}
export interface RuleDraft {
  /**
   * The file browser's folder, which decides the store.
   */
  folder?: string;
  /**
   * By default the one that changed last.
   */
  project?: string | null;
  /**
   * By default the baseline's.
   */
  dataset?: string | null;
  rule: string | Group;
}
export interface SaveCohort {
  /**
   * The file browser's folder, which decides the store.
   */
  folder?: string;
  /**
   * By default the one that changed last.
   */
  project?: string | null;
  name: string;
  rule: string;
  /**
   * The cohort being edited. Without it, a name that is taken is refused.
   */
  replaces?: string | null;
}
export interface SplitRequest {
  /**
   * The file browser's folder, which decides the store.
   */
  folder?: string;
  /**
   * By default the one that changed last.
   */
  project?: string | null;
  /**
   * By default the baseline's.
   */
  dataset?: string | null;
  columns: string[];
  /**
   * Quantile bins for numbers and dates. By default one cohort per value up to 10 values, else 4 bins.
   */
  bins?: number | null;
}
export interface OnDataset {
  /**
   * The file browser's folder, which decides the store.
   */
  folder?: string;
  /**
   * By default the one that changed last.
   */
  project?: string | null;
  /**
   * By default the baseline's.
   */
  dataset?: string | null;
}
export interface ValueSearch {
  /**
   * The file browser's folder, which decides the store.
   */
  folder?: string;
  /**
   * By default the one that changed last.
   */
  project?: string | null;
  /**
   * By default the baseline's.
   */
  dataset?: string | null;
  column: string;
  search?: string;
}
export interface JobId {
  id: string;
}
/**
 * Scores `model_path` as `name`; with no `model_path`, scores the stored model `name` on more data.
 */
export interface JobRequest {
  /**
   * The file browser's folder, which decides the store.
   */
  folder?: string;
  /**
   * By default the one that changed last.
   */
  project?: string | null;
  name: string;
  model_path: string | null;
  data_path: string;
  target: string;
  positive?: string | null;
  task?: ('classification' | 'regression') | null;
  dataset?: string | null;
  /**
   * The notebook to link to. Its folder is the job's working folder.
   */
  notebook?: string | null;
  /**
   * The kernel spec whose interpreter runs the job. By default the server's default.
   */
  kernel?: string | null;
}
export interface Rename {
  /**
   * The file browser's folder, which decides the store.
   */
  folder?: string;
  /**
   * By default the one that changed last.
   */
  project?: string | null;
  name: string;
  new_name: string;
}
export interface NotebookPath {
  /**
   * The file browser's folder, which decides the store.
   */
  folder?: string;
  /**
   * By default the one that changed last.
   */
  project?: string | null;
  path: string;
}
export interface NotebookId {
  /**
   * The file browser's folder, which decides the store.
   */
  folder?: string;
  /**
   * By default the one that changed last.
   */
  project?: string | null;
  id: number;
}
export interface Scope {
  /**
   * The file browser's folder, which decides the store.
   */
  folder?: string;
  /**
   * By default the one that changed last.
   */
  project?: string | null;
}
export interface SetPositive {
  /**
   * The file browser's folder, which decides the store.
   */
  folder?: string;
  /**
   * By default the one that changed last.
   */
  project?: string | null;
  dataset: string;
  label: string;
}
/**
 * Kernel variables to register. The target is a column of `table` or a variable of its own.
 */
export interface CellRequest {
  /**
   * The file browser's folder, which decides the store.
   */
  folder?: string;
  /**
   * By default the one that changed last.
   */
  project?: string | null;
  name: string;
  model: string;
  table: string;
  target: string;
  target_is_variable: boolean;
  positive?: string | null;
}
export interface FileRequest {
  /**
   * The file browser's folder, which decides the store.
   */
  folder?: string;
  /**
   * By default the one that changed last.
   */
  project?: string | null;
  path: string;
}
export interface Restore {
  /**
   * The file browser's folder, which decides the store.
   */
  folder?: string;
  /**
   * By default the one that changed last.
   */
  project?: string | null;
  kind: 'project' | 'model' | 'cohort';
  name: string;
}
/**
 * A filter that is null shows everything; names that no longer exist are passed over.
 */
export interface TableRequest {
  /**
   * The file browser's folder, which decides the store.
   */
  folder?: string;
  /**
   * By default the one that changed last.
   */
  project?: string | null;
  /**
   * Ids; 0 stands for the models with no notebook.
   */
  notebooks?: number[] | null;
  /**
   * `name` or `name@1`. By default each model's latest version, and the baseline.
   */
  models?: string[] | null;
  cohorts?: string[] | null;
  metrics?: string[] | null;
  options?: TableOptions;
}
export interface TableOptions {
  /**
   * By default comparative where there is something to compare with the baseline.
   */
  mode?: ('absolute' | 'comparative') | null;
  group_by?: 'model' | 'cohort';
  sort?: Sort | null;
  /**
   * Compare every row with this one, instead of with the baseline on the row's own cohort.
   */
  reference?: RowKey | null;
  decimals?: number;
  shading?: boolean;
}
export interface Sort {
  /**
   * A metric's id, or `model`, `cohort` or `rows`.
   */
  by: string;
  descending: boolean;
}
export interface ExportRequest {
  /**
   * The file browser's folder, which decides the store.
   */
  folder?: string;
  /**
   * By default the one that changed last.
   */
  project?: string | null;
  /**
   * Ids; 0 stands for the models with no notebook.
   */
  notebooks?: number[] | null;
  /**
   * `name` or `name@1`. By default each model's latest version, and the baseline.
   */
  models?: string[] | null;
  cohorts?: string[] | null;
  metrics?: string[] | null;
  options?: TableOptions1;
  format: 'csv' | 'markdown';
}
export interface TableOptions1 {
  /**
   * By default comparative where there is something to compare with the baseline.
   */
  mode?: ('absolute' | 'comparative') | null;
  group_by?: 'model' | 'cohort';
  sort?: Sort | null;
  /**
   * Compare every row with this one, instead of with the baseline on the row's own cohort.
   */
  reference?: RowKey | null;
  decimals?: number;
  shading?: boolean;
}
export interface Variables {
  variables: Variable[];
}
export interface Variable {
  name: string;
  /**
   * `values` has one dimension, so it can be the target.
   */
  role: 'model' | 'table' | 'values';
  description: string;
  rows: number | null;
  columns: string[];
}
