import type { TableOptions, TableRequest, TableView } from '../api/generated';
import { Bootstrap } from './bootstrap';
import { type Grid, gridOf } from './grid';
import { DEFAULT_LAYOUT } from './layout';
import { Observable } from './observable';
import type { Project } from './project';
import { Query } from './query';
import { Selection } from './selection';
import type { Settings } from './settings';
import { nextSort } from './sorting';
import type { Tracker } from './tracker';
import { filteredModels } from './versions';

export type Filters = Required<Pick<TableRequest, 'notebooks' | 'models' | 'cohorts' | 'metrics'>>;

/** What the user chose in the comparison tab. */
export type Choices = Filters &
  Required<Pick<TableRequest, 'fold_families' | 'fold_sweeps'>> &
  Required<Omit<TableOptions, 'decimals'>>;

/** An answer with its question, so that what is asked about a cell fits the table that is on screen. */
export interface Table extends Grid {
  project: Project;
  request: TableRequest;
}

export const NO_FILTERS: Filters = { notebooks: null, models: null, cohorts: null, metrics: null };

const DEFAULTS: Choices = {
  ...NO_FILTERS,
  mode: null,
  group_by: 'model',
  sort: null,
  reference: null,
  shading: true,
  shade_unclear: false,
  fold_families: false,
  fold_sweeps: true,
};

const keyOf = (project: Project, name = project.name) => JSON.stringify([project.overview.store, name]);

/** The comparison tab's choices, and the table that the server makes of them. */
export class Comparison {
  /** By project, since one project's filters would hide everything in another. */
  readonly saved = new Observable<Record<string, Choices | undefined>>({});
  readonly table = new Query<Table>();
  readonly selection = new Selection();
  readonly bootstrap = new Bootstrap();
  readonly layout = new Observable(DEFAULT_LAYOUT);

  visible = false;
  private shown: Project | null = null;
  /** The fingerprint of the last request for the table. */
  private asked: string | null = null;

  constructor(
    readonly tracker: Tracker,
    private readonly settings: Observable<Settings>,
  ) {
    tracker.project.changed.connect(() => this.project !== this.shown && this.load());
    settings.changed.connect(() => this.load());
    this.saved.changed.connect(() => this.load());
    this.bootstrap.changed.connect(() => this.load());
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

  /** A metric's natural order has the best first, or the largest where neither end is better. */
  cycleSort(by: string): void {
    const metric = this.table.state.value?.view.columns.find(column => column.id === by);
    const natural = metric ? (metric.higher_is_better ?? true) : by === 'rows';
    this.choose({ sort: nextSort(this.choices.sort, by, natural) });
  }

  /** Lets a model that was just made here through the filter on models. */
  admit(project: Project, model: string): void {
    const choices = this.choicesOf(project);
    this.saved.update({
      [keyOf(project)]: { ...choices, models: choices.models && [...choices.models, model] },
    });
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
    const { mode, group_by, sort, reference, shading, shade_unclear, ...scope } = this.choicesOf(project);
    const { decimals } = this.settings.state;
    return {
      ...scope,
      models: scope.models && filteredModels(project, scope.models, scope.fold_sweeps),
      bootstrap: this.bootstrap.covers(this.subjectOf(project)),
      options: { mode, group_by, sort, reference, shading, shade_unclear, decimals },
    };
  }

  /** Computes the intervals that have no formula, after which the table shows them. */
  async runBootstrap(): Promise<void> {
    const { project } = this;
    if (project) {
      await this.bootstrap.run(project, this.subjectOf(project), this.request(project));
    }
  }

  private get project(): Project | null {
    return this.tracker.project.state.value;
  }

  private choicesOf(project: Project): Choices {
    return { ...DEFAULTS, ...this.saved.state[keyOf(project)] };
  }

  /** What decides the figures, as opposed to how they are drawn. */
  private subjectOf(project: Project): string {
    const { notebooks, models, cohorts, metrics, fold_families, fold_sweeps, reference } =
      this.choicesOf(project);
    return project.fingerprint([notebooks, models, cohorts, metrics, fold_families, fold_sweeps, reference]);
  }

  private load(): void {
    if (!this.visible) {
      return;
    }
    const { project, shown } = this;
    this.shown = project;
    if (!project?.models.length || (shown && keyOf(shown) !== keyOf(project))) {
      this.asked = null;
      this.table.clear();
      this.selection.setGrid(null);
    }
    this.bootstrap.keepOnly(project && this.subjectOf(project));
    if (project?.models.length) {
      this.ask(project, this.request(project));
    }
  }

  private ask(project: Project, request: TableRequest): void {
    const fingerprint = project.fingerprint(request);
    if (fingerprint === this.asked && this.table.state.error === null) {
      return;
    }
    this.asked = fingerprint;
    this.table.run(async signal => {
      const grid = gridOf(await project.read('table', request, signal));
      signal.throwIfAborted();
      this.selection.setGrid(grid);
      return { ...grid, project, request };
    });
  }
}
