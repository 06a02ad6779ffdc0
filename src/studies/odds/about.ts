/** What `odds` takes. It stands apart so that a roll which belongs to no game loads nothing that a game needs. */
import * as z from 'zod';
import { section } from '../../ruleset/read/validate.ts';
import { described, listOption, switchOption, textOption } from '../options.ts';

export const aboutOdds = {
  name: 'odds',
  summary: 'what does a roll, or one of the rules, do? Exact unless it is too large',
  arguments: ['rule', 'self', 'target'],
  examples: [
    'odds "4D6 keep highest 3"',
    'odds "count 10D6 at 3+ reroll failures"',
    'odds javukchari shoot "elf + long-bow" "orc + shield" --given distance=9 --given target.cover=1',
    'odds javukchari shoot "elf + long-bow" orc --explain',
  ],
  schema: section({
    rule: described(z.string(), 'the name of a rule'),
    self: described(z.string(), 'who rolls'),
    target: textOption('at whom (default: the same again)'),
    given: listOption('part of the situation, such as distance=9 or self.moved=true; repeat it for more', 'NAME=VALUE'),
    explain: switchOption('show each step of the rule, with its chance'),
  }),
};
