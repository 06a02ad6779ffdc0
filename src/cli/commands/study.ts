/** The subcommand of any study, made from its schema. */
import type { Command } from 'commander';
import { refuse } from '../../base/problems.ts';
import { rollOperation } from '../../library/operations/roll.ts';
import { prepare, type Work } from '../../library/prepare.ts';
import type { Result } from '../../library/types.ts';
import type { AnyStudy } from '../../studies/catalogue.ts';
import type { aboutOdds } from '../../studies/odds/about.ts';
import { deliver } from '../deliver.ts';
import { declare, frontShape, readFlags, unplayedShape } from '../flags.ts';
import { addCommand, checkBareRoll, RULES, RULES_OR_ROLL } from '../help.ts';

type Listed = AnyStudy | typeof aboutOdds;

async function workFor(command: Command, study: Listed): Promise<Work<Result>> {
  const [roll, rule, self] = command.args;
  if (study.name === 'odds' && rule === undefined) {
    checkBareRoll(command, roll);
    return prepare(rollOperation, { read: (shape) => readFlags(command, shape, { roll }) });
  }
  const inputs = (await import('../inputs.ts')).inputsOf(command);
  if (study.name === 'odds' && self === undefined) {
    // A roll that lacks its quotes comes here too, and is better told that it names no game.
    inputs.open('rulesets');
    refuse('Say who rolls, as in `odds RULES RULE "unit + gear"`.');
  }
  const whole = 'prepare' in study ? study : (await import('../../studies/odds/odds.ts')).odds;
  return prepare((await import('../../library/operations/study.ts')).studyOperation(whole), inputs);
}

export const adding =
  (study: Listed) =>
  (program: Command): void => {
    const takesRoll = study.name === 'odds';
    const command = addCommand(program, study).argument('<RULES>', takesRoll ? RULES_OR_ROLL : RULES);
    declare(command, study.schema.shape, study.arguments, takesRoll);
    declare(command, 'seed' in study.schema.shape ? frontShape : unplayedShape);
    command.action(async () => {
      const [front] = readFlags(command, frontShape);
      await deliver(command, await workFor(command, study), front);
    });
  };
