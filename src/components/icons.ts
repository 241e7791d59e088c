import { LabIcon } from '@jupyterlab/ui-components';

import cohort from '../../style/icons/cohort.svg';
import model from '../../style/icons/model.svg';
import register from '../../style/icons/register.svg';
import regression from '../../style/icons/regression.svg';
import split from '../../style/icons/split.svg';
import sweep from '../../style/icons/sweep.svg';
import tracker from '../../style/icons/tracker.svg';

export const cohortIcon = new LabIcon({ name: 'jupyter-tracker:cohort', svgstr: cohort });
export const modelIcon = new LabIcon({ name: 'jupyter-tracker:model', svgstr: model });
export const registerIcon = new LabIcon({ name: 'jupyter-tracker:register', svgstr: register });
export const regressionIcon = new LabIcon({ name: 'jupyter-tracker:regression', svgstr: regression });
export const splitIcon = new LabIcon({ name: 'jupyter-tracker:split', svgstr: split });
export const sweepIcon = new LabIcon({ name: 'jupyter-tracker:sweep', svgstr: sweep });
export const trackerIcon = new LabIcon({ name: 'jupyter-tracker:tracker', svgstr: tracker });
