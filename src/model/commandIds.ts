/** Every action of the panel. Views run these by id, and schema/plugin.json binds some to menus and keys. */
export const CommandIds = {
  showSidebar: 'jupyter-tracker:show-sidebar',
  refresh: 'jupyter-tracker:refresh',
  register: 'jupyter-tracker:register',
  copySnippet: 'jupyter-tracker:copy-snippet',

  createProject: 'jupyter-tracker:create-project',
  switchProject: 'jupyter-tracker:switch-project',
  renameProject: 'jupyter-tracker:rename-project',
  removeProject: 'jupyter-tracker:remove-project',

  openNotebook: 'jupyter-tracker:open-notebook',
  createNotebook: 'jupyter-tracker:create-notebook',
  duplicateNotebook: 'jupyter-tracker:duplicate-notebook',
  importNotebook: 'jupyter-tracker:import-notebook',
  removeNotebook: 'jupyter-tracker:remove-notebook',

  renameModel: 'jupyter-tracker:rename-model',
  removeModel: 'jupyter-tracker:remove-model',
  setBaseline: 'jupyter-tracker:set-baseline',
  setPositive: 'jupyter-tracker:set-positive',
  evaluate: 'jupyter-tracker:evaluate',

  createCohort: 'jupyter-tracker:create-cohort',
  editCohort: 'jupyter-tracker:edit-cohort',
  duplicateCohort: 'jupyter-tracker:duplicate-cohort',
  removeCohort: 'jupyter-tracker:remove-cohort',
  splitByColumn: 'jupyter-tracker:split-by-column',

  compare: 'jupyter-tracker:compare',
  toggleMode: 'jupyter-tracker:toggle-mode',
  toggleGrouping: 'jupyter-tracker:toggle-grouping',
  toggleShading: 'jupyter-tracker:toggle-shading',
  toggleReference: 'jupyter-tracker:toggle-reference',
  clearReference: 'jupyter-tracker:clear-reference',
  clearFilters: 'jupyter-tracker:clear-filters',
  exportCsv: 'jupyter-tracker:export-csv',
  copyMarkdown: 'jupyter-tracker:copy-markdown',
} as const;
