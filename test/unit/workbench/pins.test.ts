import { expect, test } from 'vitest';
import { renamed } from '../../../src/workbench/edits/names/rename.ts';
import { recorded, travelled } from '../../../src/workbench/keeping/history.ts';
import { reworded } from '../../../src/workbench/studies/pins.ts';
import { gameWith } from '../../support/building.ts';

const game = gameWith('format: 1\nname: A\nunits: { orc: {}, orc boss: {}, a: {} }\ngear: { axe: {} }\n');
const pinned = (labels, profiles) => ({
  pins: { matrix: labels.map((label) => ({ label })) },
  pinnedWith: { matrix: { profiles, trials: 200 } },
});
const labelsFor = (orc) => [
  `Win rate of ${orc} + axe against orc boss`,
  `Share of the wins of orc boss against ${orc}`,
  'Survivors of A',
];

test('pinned figures and options follow a rename, its undoing and its redoing', () => {
  const before = { files: game.files, values: {}, view: 'matrix', ...pinned(labelsFor('orc'), ['orc', 'orc boss']) };
  const { files, reword } = renamed(game, { kind: 'unit', name: 'orc' }, 'uruk');
  const now = { ...before, files, ...reworded(before, reword) };
  const wanted = pinned(labelsFor('uruk'), ['uruk', 'orc boss']);
  expect(now).toMatchObject(wanted);
  const undone = { ...now, ...travelled({ ...now, history: recorded(before, now, 'it') }, 'undo') };
  expect(undone).toMatchObject(before);
  expect(travelled(undone, 'redo')).toMatchObject(wanted);
});

test('side A is not taken for a unit of that name', () => {
  expect(renamed(game, { kind: 'unit', name: 'a' }, 'ant').reword('Survivors of A')).toBe('Survivors of A');
});
