import type { TableOptions, TableRequest, TableRow, TableView } from '../api/generated';
import { clampCursor, columnIds, type Cursor, HEADER_LINE, type Line, linesOf } from './grid';
import { Observable } from './observable';
import type { Project } from './project';
import { Query } from './query';
import type { Settings } from './settings';
import type { Tracker } from './tracker';

export type Filters = Required<Pick<TableRequest, 'notebooks' | 'models' | 'cohorts' | 'metrics'>>;

/** What the user chose in the comparison tab. */
export type Choices = Filters & Required<Omit<TableOptions, 'decimals'>>;

export interface Table {
  view: TableView;
  lines: Line[];
  /** The bottom right cell. */
  last: Cursor;
}

export const NO_FILTERS: Filters = { notebooks: null, models: null, cohorts: null, metrics: null };

const DEFAULTS: Choices = {
  ...NO_FILTERS,
  mode: null,
  group_by: 'model',
  sort: null,
  reference: null,
  shading: true,
};

const keyOf = (project: Project, name = project.name) => JSON.stringify([project.overview.store, name]);

/** The comparison tab's choices, and the table that the server makes of them. */
export class Comparison {
  /** By project, since one project's filters would hide everything in another. */
  readonly saved = new Observable<Record<string, Choices | undefined>>({});
  readonly table = new Query<Table>();
  readonly cursor = new Observable<Cursor>({ line: HEADER_LINE, column: 0 });

  visible = false;
  private shown: Project | null = null;

  constructor(
    readonly tracker: Tracker,
    private readonly settings: Observable<Settings>,
  ) {
    tracker.project.changed.connect(() => this.project !== this.shown && this.load());
    settings.changed.connect(() => this.load());
    this.saved.changed.connect(() => this.load());
  }

  get choices(): Choices {
    return this.project ? this.choicesOf(this.project) : DEFAULTS;
  }

  /** Until the user chooses, the server does. */
  get mode(): TableView['mode'] {
    return this.choices.mode ?? this.table.state.value?.view.mode ?? 'absolute';
  }

  get filtered(): boolean {
    const { notebooks, models, cohorts, metrics } = this.choices;
    return Boolean(notebooks ?? models ?? cohorts ?? metrics);
  }

  /** The row under the cursor. */
  get row(): TableRow | undefined {
    return this.table.state.value?.lines[this.cursor.state.line]?.row;
  }

  setVisible(visible: boolean): void {
    if (visible !== this.visible) {
      this.visible = visible;
      this.tracker.setVisible(this, visible);
      // A pending overview brings the table with it.
      if (!this.tracker.project.state.pending) {
        this.load();
      }
    }
  }

  choose(patch: Partial<Choices>): void {
    if (this.project) {
      this.saved.update({ [keyOf(this.project)]: { ...this.choices, ...patch } });
    }
  }

  /** Steps through the column's natural order (the best first, for a metric), its reverse, and no sorting. */
  cycleSort(by: string): void {
    const metric = this.table.state.value?.view.columns.find(column => column.id === by);
    const natural = metric ? metric.higher_is_better : by === 'rows';
    const { sort } = this.choices;
    if (sort?.by !== by) {
      this.choose({ sort: { by, descending: natural } });
    } else {
      this.choose({ sort: sort.descending === natural ? { by, descending: !natural } : null });
    }
  }

  /** Keeps the filters and the reference on something that the user renamed. */
  followRename(project: Project, kind: 'project' | 'model' | 'cohort', from: string, to: string): void {
    const choices = { ...this.choicesOf(project) };
    if (kind === 'project') {
      this.saved.update({ [keyOf(project)]: undefined, [keyOf(project, to)]: choices });
      return;
    }
    const rename = (name: string) => {
      const bare = kind === 'model' ? name.replace(/@\d+$/, '') : name;
      return bare === from ? to + name.slice(bare.length) : name;
    };
    choices[`${kind}s`] = choices[`${kind}s`]?.map(rename) ?? null;
    choices.reference &&= { ...choices.reference, [kind]: rename(choices.reference[kind]) };
    this.saved.update({ [keyOf(project)]: choices });
  }

  /** The request for the table as the user has set it up, which exports share. */
  request(project: Project): TableRequest {
    const { notebooks, models, cohorts, metrics, ...options } = this.choicesOf(project);
    return {
      notebooks,
      models,
      cohorts,
      metrics,
      options: { ...options, decimals: this.settings.state.decimals },
    };
  }

  private get project(): Project | null {
    return this.tracker.project.state.value;
  }

  private choicesOf(project: Project): Choices {
    return { ...DEFAULTS, ...this.saved.state[keyOf(project)] };
  }

  private load(): void {
    if (!this.visible) {
      return;
    }
    const { project, shown } = this;
    this.shown = project;
    if (!project?.models.length || (shown && keyOf(shown) !== keyOf(project))) {
      this.table.clear();
    }
    if (project?.models.length) {
      this.table.run(async signal => {
        const view = await project.read('table', this.request(project), signal);
        signal.throwIfAborted();
        const lines = linesOf(view);
        const last = { line: lines.length - 1, column: columnIds(view).length - 1 };
        this.cursor.update(clampCursor(this.cursor.state, last));
        return { view, lines, last };
      });
    }
  }
}
