import { expect, test } from 'vitest';
import { checkFile } from '../../../../src/studies/check/check.ts';
import { file } from '../../../support/faults.ts';
import { findRuleFile } from '../../../support/game.ts';

const checked = (text) => checkFile({ name: 'test.yaml', text }, findRuleFile);
const club = (list) =>
  `extends: javukchari\ntournaments: { club: { entrants: { Ann: { list: 4 man }, Bo: { list: ${list} } } } }`;

test("a tournament's lists are read, and held to the budget", () => {
  expect(checked(club('4 orc'))).toMatchObject({ errors: [], warnings: [] });
  expect(checked(club('4 orcz')).errors).toMatchObject([{ message: expect.stringMatching(/`orcz` is not a unit/) }]);
  expect(checked(club('26 orc')).warnings).toEqual([expect.stringMatching(/`club`.*Bo.*104/)]);
});

test("an experiment's own warnings are given", () => {
  const text = file('rules: javukchari\nvariants: { idle: units.man.cost=1 }\nstudies: [{ study: cost, force: man }]');
  expect(checked(text).warnings).toEqual([expect.stringMatching(/No study compares the variant `idle`/)]);
});
