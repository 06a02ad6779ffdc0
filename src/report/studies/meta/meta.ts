import type { MetaList, MetaResult } from '../../../studies/meta/result.ts';
import type { Draft } from '../../presentation.ts';
import { changesIn, commandLine } from '../../text/command-line.ts';
import { counted } from '../../text/numbers.ts';
import { fieldInWords, howPlayed, sentences } from '../../text/phrases.ts';
import { metaFactsOf } from './facts.ts';
import { answerFinding, metaFindings } from './findings.ts';
import { metaExhibits } from './tables.ts';

/** The words that name a result's rules, as its own command had them. Without a command, `RULES` stands for the file. */
export function rulesOf({ ruleset, command = [] }: Pick<MetaResult, 'ruleset'> & { command?: string[] }): string[] {
  const named = command[1] !== undefined && !command[1].startsWith('-') ? command[1] : 'RULES';
  return [named, ...changesIn(command, ruleset.set)];
}

export const pasteOf = ({ force, flags }: Pick<MetaList, 'force' | 'flags'>, [rules, ...changes]: string[]): string =>
  commandLine(['skirmish', rules, force, '--against', 'field', ...flags, ...changes]);

/** Whether a `skirmish` can play the very battles of a result. It plays one scenario, one way round. */
export const isOneSkirmish = ({ missions = [] }: Pick<MetaResult, 'missions'>): boolean =>
  missions.length < 2 && !missions[0]?.roles;

function toCheck(result: MetaResult): string {
  const { best } = result;
  if (!isOneSkirmish(result)) return '';
  const lists = metaFactsOf(result).lists.flatMap(({ measured }) => measured ?? []);
  const odd = lists.filter(({ flags }) => flags.join() !== best.flags.join());
  return sentences(
    `To get the very same win rate against the field at its own ${result.field.basis === 'points' ? 'cost' : 'size'}: ${pasteOf(best, rulesOf(result))}`,
    ...odd.map((list) => `; ${pasteOf(list, rulesOf(result))}`),
    lists.length > odd.length + 1 && '(and likewise for the other lists).',
  );
}

export function presentMeta(result: MetaResult): Draft {
  const { against, field, search } = result;
  return {
    title: against === undefined ? 'The competitive lists, and what sees play' : `The best answer to ${against}`,
    findings: against === undefined ? metaFindings(result) : [answerFinding(result)],
    exhibits: metaExhibits(result),
    method: sentences(
      fieldInWords(field),
      search.exhaustive
        ? `Every legal list was tried in which no figure takes a piece of gear twice: ${counted(search.tried, 'different one')}.`
        : `The search tried ${counted(search.tried, 'list')}, and may have missed a better one.`,
      against === undefined && 'A list is competitive if it is in the equilibrium, or does about as well against it.',
      against === undefined &&
        `The pool grew to ${counted(search.pool, 'list')} in ${counted(search.rounds, 'round')}.`,
      'Every win rate here is from fresh battles, and a draw counts as half.',
      howPlayed(result, 'skirmish'),
      toCheck(result),
    ),
  };
}
