/** Takes a skirmish back out of a saved result, to play it again. `report/saved.ts` reads one only to show it. */
import * as z from 'zod';
import { listNames } from '../../base/names.ts';
import { attempt, orNothing, quote, refuse, type Source, sourceOf } from '../../base/problems.ts';
import { TACTICS } from '../../ruleset/built-in.ts';
import { type Force, fightersOf } from '../../ruleset/forces/force.ts';
import { parseForce } from '../../ruleset/forces/parse.ts';
import { loadRuleset } from '../../ruleset/load.ts';
import type { Ruleset } from '../../ruleset/model.ts';
import type { Field } from '../field/field.ts';
import { playShape, readPlay } from '../options.ts';
import { warnOfSeries } from '../skirmish/match.ts';
import { ENGINE_VERSION } from '../study.ts';
import { type Series, seriesOf } from './trials.ts';

const both = <T extends z.ZodType>(schema: T): z.ZodObject<{ a: T; b: T }> => z.object({ a: schema, b: schema });
const range = z.tuple([z.number().positive(), z.number().positive()]);

const fieldSchema = z.object({
  name: z.string(),
  budget: range,
  tolerance: z.number(),
  profiles: range.default([1, 1]),
  gear: z.number().default(0),
  slots: z.record(z.string(), z.number()).default({}),
  lists: z.array(z.string()).default([]),
});

const skirmishSchema = z.object({
  engine: z.string(),
  ruleset: z.object({ name: z.string(), hash: z.string(), set: z.array(z.string()) }),
  seed: playShape.seed.unwrap(),
  scenario: z.string(),
  tactics: both(z.enum(TACTICS)),
  trials: playShape.trials.unwrap(),
  forces: both(z.object({ force: z.string() })),
  field: fieldSchema.optional(),
});

const resultSchema = z.looseObject({ study: z.string() });
const savedSchema = resultSchema.extend({ studies: z.array(z.object({ result: resultSchema })).optional() });

const SAVE_ONE = 'Save one with `skirmish … --out FILE.json`.';

function skirmishIn({ text, document: { name } }: Source, number: number | undefined): z.output<typeof skirmishSchema> {
  const saved =
    orNothing(() => savedSchema.parse(JSON.parse(text))) ?? refuse(`${name} is not a result in JSON. ${SAVE_ONE}`);
  const results = saved.studies?.map(({ result }) => result) ?? [saved];
  const numbers = results.flatMap(({ study }, index) => (study === 'skirmish' ? index + 1 : []));
  if (numbers.length === 0) refuse(`${name} holds no skirmish. ${SAVE_ONE}`);
  const chosen = number ?? (numbers.length === 1 ? numbers[0] : 0);
  if (!numbers.includes(chosen)) {
    const fault =
      number === undefined ? `${name} has several skirmishes` : `Study ${number} of ${name} is not a skirmish`;
    refuse(`${fault}. Choose with \`--number\`: ${listNames(numbers.map(String), 'or')}.`);
  }
  const { data, error } = skirmishSchema.safeParse(results[chosen - 1]);
  return data ?? refuse(`${name} is damaged at ${quote(error.issues[0].path.join('.'))}. Run the skirmish again.`);
}

/** A skirmish whose trials can be played again, with what it warned of. */
export type Replayable = Series & { trials: number; warnings: string[] };

/** Refuses unless the same trials would be played again. */
export function readSavedSeries(rules: Ruleset, file: Source, number: number | undefined): Replayable {
  const { name } = file.document;
  const saved = skirmishIn(file, number);
  if (saved.engine !== ENGINE_VERSION) {
    refuse(
      `${name} was played by Steelyard ${saved.engine}, and this is ${ENGINE_VERSION}, whose battles may differ. Run the skirmish again.`,
    );
  }
  const ruleset = attempt([], () => loadRuleset({ ...rules.source, overrides: saved.ruleset.set }));
  if (ruleset?.hash !== saved.ruleset.hash) {
    refuse(
      `${name} was played under other rules (${quote(saved.ruleset.name)}, hash ${saved.ruleset.hash}), so its battles would differ. ` +
        'Give the rule file as it was then, with any `--units` and `--gear` that it had, or run the skirmish again.',
    );
  }
  const forceIn = (text: string): Force => parseForce(ruleset, sourceOf(name, text));
  const field: Field | undefined = saved.field && {
    ...saved.field,
    slots: new Map(Object.entries(saved.field.slots)),
    lists: saved.field.lists.map((text) => fightersOf(forceIn(text))),
  };
  const { seed, scenario, tactics, trials, forces } = saved;
  const play = readPlay(ruleset, { seed, scenario: [scenario] }, () => sourceOf(name, scenario), trials);
  play.tactics = [tactics.a, tactics.b];
  const a = forceIn(forces.a.force);
  const b = field ? a : forceIn(forces.b.force);
  const series = seriesOf(play, [fightersOf(a), fightersOf(b)], field);
  return { ...series, trials, warnings: warnOfSeries(series, [a, b]) };
}
