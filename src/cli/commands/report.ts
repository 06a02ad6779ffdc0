/** `report`: every study that bears on a game's balance, in one page. */

import type { Command } from 'commander';
import { reportOperation } from '../../library/operations/report.ts';
import { prepare } from '../../library/prepare.ts';
import { balanceSchema } from '../../studies/balance/balance.ts';
import { deliver } from '../deliver.ts';
import { declare, frontShape, readFlags } from '../flags.ts';
import { addCommand, REPORTS, RULES, reportPath } from '../help.ts';
import { inputsOf } from '../inputs.ts';

export function addReport(program: Command): void {
  const command = addCommand(program, {
    name: 'report',
    summary: `write the full balance report of a game under ${REPORTS}/`,
    detail: '. Flags apply to every study',
    examples: [
      'report javukchari',
      'report warband --effort 4',
      'report yags-war --field budget=20 --out yags.html --out fair-yags.yaml',
    ],
  });
  declare(command.argument('<RULES>', RULES), { ...balanceSchema.shape, ...frontShape });
  command.action(async () => {
    const [front] = readFlags(command, frontShape);
    const work = prepare(reportOperation, inputsOf(command));
    await deliver(command, work, { out: [reportPath(work.file, '-balance')], ...front });
  });
}
