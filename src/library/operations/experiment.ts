/** The studies of an experiment file. The options apply to every one of them. */

import { prepareExperiment } from '../../studies/experiment/file.ts';
import type { Report } from '../../studies/experiment/run.ts';
import { severalShape } from '../../studies/options.ts';
import type { Operation } from '../prepare.ts';
import { changesShape } from './study.ts';

const shape = { ...severalShape, ...changesShape };

export const experimentOperation: Operation<Report> = {
  shape,
  prepare({ read, open, sheets, files }) {
    const [{ set = [], ...play }] = read(shape);
    const [document] = open('experiments');
    return {
      run: prepareExperiment(document, files.findFrom, { ...play, set, sheets: sheets() }),
      file: document.name,
    };
  },
};
