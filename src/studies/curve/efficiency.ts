import { quote } from '../../base/problems.ts';
import { warnOfReach, warnOfRolledOptions } from '../../duel/caveats.ts';
import { efficiencyOf, type Stretch } from '../../duel/efficiency.ts';
import { fewestOf } from '../../ruleset/forces/force.ts';
import type { Profile } from '../../ruleset/forces/profile.ts';
import { attackPhasesOf } from '../../ruleset/play/attacks.ts';
import { rulesInPlay, turnOf } from '../../ruleset/play/in-play.ts';
import { costOfProfile } from '../armies/budget.ts';
import type { Play } from '../options.ts';

export interface Efficiency {
  profile: string;
  target: string;
  /** `perPoint` is the enemy points removed in a turn for each point spent: in a game with no costs, figures for each figure. */
  ranges: (Stretch & { perPoint: number })[];
}

export function efficienciesOf(play: Play, profiles: Profile[], targets: Profile[], warnings: string[]): Efficiency[] {
  const [{ ruleset }, [{ scenario }]] = [play, play.mix];
  const units = profiles.map((profile) => [{ profile, count: fewestOf(profile) }]);
  warnings.push(...warnOfReach(ruleset, attackPhasesOf(turnOf(ruleset)), units));
  warnings.push(
    ...warnOfRolledOptions(rulesInPlay(turnOf(ruleset)), scenario).map((warning) => `For efficiency: ${warning}`),
  );
  return profiles.flatMap((profile) =>
    targets.map((target) => {
      const stretches = efficiencyOf(ruleset, scenario, profile, target);
      if (stretches.some(({ margin }) => margin !== undefined))
        warnings.push(
          `What ${quote(profile.name)} does to ${quote(target.name)} is too large to work out, so it was sampled.`,
        );
      const exchange = costOfProfile(ruleset, target) / costOfProfile(ruleset, profile);
      const ranges = stretches.map((stretch) => ({ ...stretch, perPoint: stretch.removed * exchange }));
      return { profile: profile.name, target: target.name, ranges };
    }),
  );
}
