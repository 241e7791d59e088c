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
  detail: DetailView;
  'detail/rows': RowPage;
  'detail/rows/export': Text;
  'detail/threshold': ThresholdTable;
  'detail/threshold/save': SavedThreshold;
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
  regressions: Regressions;
  restore: Done;
  'sweeps/remove': Done;
  table: TableView;
  'table/bootstrap': Job;
  'table/explain': Text;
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
export interface DetailView {
  row: RowKey;
  metric: string;
  /**
   * The model and the cohort.
   */
  title: string;
  /**
   * The cohort's size, the dataset and the baseline.
   */
  description: string;
  /**
   * What does not apply here, and why.
   */
  notes: string[];
  /**
   * The metric for both models, then rows fixed and broken, BTC, BEC and the negative flip rate.
   */
  facts: Fact[];
  /**
   * The classes that the curves can be drawn for. Empty unless the task is multiclass and there are scores.
   */
  classes: string[];
  /**
   * The position in `classes` of the one that they are drawn for.
   */
  focus: number | null;
  charts: Chart[];
  outcomes: OutcomeChoice[];
  slider: ThresholdSlider | null;
  /**
   * Why there is no slider, or empty.
   */
  no_slider: string;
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
export interface Fact {
  id: string;
  label: string;
  text: string;
  description: string;
}
export interface Chart {
  id:
    | 'forest'
    | 'confusion'
    | 'roc'
    | 'precision_recall'
    | 'calibration'
    | 'scores'
    | 'predicted'
    | 'residuals'
    | 'errors';
  /**
   * To show above the chart, which has no title of its own.
   */
  title: string;
  /**
   * How to read it, for a caption and for screen readers. Where there is no `spec`, why not.
   */
  description: string;
  /**
   * Vega-Lite 5, with its data, a fixed size and a transparent background.
   */
  spec: {
    [k: string]: unknown;
  } | null;
}
/**
 * A filter for the rows.
 */
export interface OutcomeChoice {
  /**
   * Null for every row of the cohort.
   */
  outcome: ('broken' | 'fixed' | 'wrong' | 'right') | null;
  label: string;
  description: string;
  rows: number;
}
export interface ThresholdSlider {
  /**
   * Such as `Predict yes where its score is at least`.
   */
  label: string;
  low: number;
  high: number;
  step: number;
  /**
   * The threshold that comes closest to the model's own predictions.
   */
  start: number;
}
export interface RowPage {
  columns: RowColumn[];
  /**
   * Null where a value is missing. Very long text is cut short here, but not in the export.
   */
  rows: (string | null)[][];
  /**
   * Of the first row. A request past the end gets the last page.
   */
  offset: number;
  /**
   * The rows on all pages.
   */
  total: number;
}
export interface RowColumn {
  /**
   * Unique. It is what `sort` takes.
   */
  name: string;
  /**
   * The user's index; the target, predictions, scores and outcome; or a column of the user's table.
   */
  role: 'index' | 'result' | 'data';
  numeric: boolean;
}
export interface Text {
  text: string;
}
/**
 * Every cohort's label metrics at one threshold.
 */
export interface ThresholdTable {
  threshold: number;
  columns: string[];
  rows: ThresholdRow[];
  caption: string;
  /**
   * A free name to save it under.
   */
  name: string;
}
export interface ThresholdRow {
  cohort: string;
  size: string;
  cells: ThresholdCell[];
}
export interface ThresholdCell {
  text: string;
  /**
   * From the model's own predictions, such as `(0.038 ↑)`, or empty. It is never a verdict.
   */
  change: string;
  /**
   * The model's own value and the baseline's, or why the value is undefined.
   */
  title: string;
}
export interface SavedThreshold {
  /**
   * With its version, as `name@1`.
   */
  model: string;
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
  /**
   * While it stays the same, so does every figure.
   */
  revision: string;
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
  family: string | null;
  /**
   * Set on the best trial of a sweep, which is listed in place of them all.
   */
  sweep: Sweep | null;
}
/**
 * One metric on all rows.
 */
export interface Headline {
  label: string;
  text: string;
  dataset: string;
}
export interface Sweep {
  name: string;
  /**
   * As `name@1`.
   */
  trials: string[];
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
  /**
   * Shown until the user chooses.
   */
  default: boolean;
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
/**
 * The listed models that are really worse than the baseline in some cohort, by a default metric.
 */
export interface Regressions {
  models: Regression[];
}
export interface Regression {
  model: string;
  text: string;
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
  /**
   * The model with the worst regression first.
   */
  summaries: Summary[];
  notices: Notice[];
  /**
   * Some metric that is shown has no interval until a bootstrap is run.
   */
  can_bootstrap: boolean;
}
export interface TableColumn {
  id: string;
  label: string;
  /**
   * A second line for the header, such as the positive class. May be empty.
   */
  detail: string;
  description: string;
  /**
   * Null where neither direction is, as for the selection rate or the bias.
   */
  higher_is_better: boolean | null;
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
  /**
   * Left out of a notebook's output. The panel gets them all.
   */
  more_rows: number;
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
  /**
   * What to know about the model, such as `best of 12 on these rows`.
   */
  badges: string[];
  /**
   * It is a family's mean, and so has no rows or curves of its own.
   */
  folded: boolean;
  cells: Cell[];
}
export interface Cell {
  /**
   * The value, with `± spread` for a family or folds; a dash if undefined; empty if the metric does not apply.
   */
  text: string;
  /**
   * Such as `(0.038 ↑)`, or empty.
   */
  change: string;
  /**
   * On the change. An unclear one is muted. Null where there is no change, or it was not tested.
   */
  verdict: ('better' | 'worse' | 'unclear') | null;
  /**
   * A sign that a change is real, so that color is not the only one. Else empty.
   */
  mark: string;
  tone: 'none' | 'value' | 'better' | 'worse';
  /**
   * The opacity of the tone's hue, from 0 to 1, to be used as it is.
   */
  strength: number;
  /**
   * A sentence for hover and screen readers. Empty in a large table, where `table/explain` gives it.
   */
  title: string;
}
/**
 * Where one model really differs from the baseline.
 */
export interface Summary {
  model: string;
  dataset: string;
  /**
   * A sentence, the worst first, or empty.
   */
  worse: string;
  better: string;
  /**
   * Why there is neither, or empty.
   */
  neither: string;
  /**
   * The row of the first finding that is named.
   */
  first: RowKey | null;
  first_metric: string | null;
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
  detail: DetailRequest;
  'detail/rows': RowPageRequest;
  'detail/rows/export': RowsRequest;
  'detail/threshold': ThresholdRequest;
  'detail/threshold/save': SaveThreshold;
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
  regressions: Scope;
  restore: Restore;
  'sweeps/remove': Named;
  table: TableRequest;
  'table/bootstrap': TableRequest;
  'table/explain': CellAddress;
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
export interface DetailRequest {
  /**
   * The file browser's folder, which decides the store.
   */
  folder?: string;
  /**
   * By default the one that changed last.
   */
  project?: string | null;
  row: RowKey;
  metric: string;
  theme?: 'light' | 'dark';
  /**
   * A position in the reply's `classes`. By default the class with the most mistakes.
   */
  focus?: number | null;
  /**
   * As in the table's request, so that both show the same intervals.
   */
  bootstrap?: boolean;
}
export interface RowPageRequest {
  /**
   * The file browser's folder, which decides the store.
   */
  folder?: string;
  /**
   * By default the one that changed last.
   */
  project?: string | null;
  row: RowKey;
  outcome?: ('broken' | 'fixed' | 'wrong' | 'right') | null;
  /**
   * A column's name. By default the rows are in the table's order.
   */
  sort?: string | null;
  descending?: boolean;
  offset?: number;
  limit?: number;
}
export interface RowsRequest {
  /**
   * The file browser's folder, which decides the store.
   */
  folder?: string;
  /**
   * By default the one that changed last.
   */
  project?: string | null;
  row: RowKey;
  outcome?: ('broken' | 'fixed' | 'wrong' | 'right') | null;
  /**
   * A column's name. By default the rows are in the table's order.
   */
  sort?: string | null;
  descending?: boolean;
}
export interface ThresholdRequest {
  /**
   * The file browser's folder, which decides the store.
   */
  folder?: string;
  /**
   * By default the one that changed last.
   */
  project?: string | null;
  row: RowKey;
  threshold: number;
}
export interface SaveThreshold {
  /**
   * The file browser's folder, which decides the store.
   */
  folder?: string;
  /**
   * By default the one that changed last.
   */
  project?: string | null;
  row: RowKey;
  threshold: number;
  /**
   * Of the new model. One that another model has is refused.
   */
  name: string;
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
  kind: 'project' | 'model' | 'cohort' | 'sweep';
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
  /**
   * By default those that the overview marks so.
   */
  metrics?: string[] | null;
  fold_families?: boolean;
  fold_sweeps?: boolean;
  /**
   * Include bootstrap intervals. Run `table/bootstrap` first, which computes them with progress.
   */
  bootstrap?: boolean;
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
  /**
   * Shade every change, not only the real ones.
   */
  shade_unclear?: boolean;
}
export interface Sort {
  /**
   * A metric's id, or `model`, `cohort` or `rows`.
   */
  by: string;
  descending: boolean;
}
export interface CellAddress {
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
  /**
   * By default those that the overview marks so.
   */
  metrics?: string[] | null;
  fold_families?: boolean;
  fold_sweeps?: boolean;
  /**
   * Include bootstrap intervals. Run `table/bootstrap` first, which computes them with progress.
   */
  bootstrap?: boolean;
  options?: TableOptions1;
  row: RowKey;
  metric: string;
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
  /**
   * Shade every change, not only the real ones.
   */
  shade_unclear?: boolean;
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
  /**
   * By default those that the overview marks so.
   */
  metrics?: string[] | null;
  fold_families?: boolean;
  fold_sweeps?: boolean;
  /**
   * Include bootstrap intervals. Run `table/bootstrap` first, which computes them with progress.
   */
  bootstrap?: boolean;
  options?: TableOptions2;
  format: 'csv' | 'markdown';
}
export interface TableOptions2 {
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
  /**
   * Shade every change, not only the real ones.
   */
  shade_unclear?: boolean;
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
