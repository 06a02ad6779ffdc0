/** Carries out a change of formation, which takes a body's whole move. */
import { Exertion, Gait, Logged } from '../layout/codes';
import { log } from '../layout/host';
import { clock } from '../state/clock';
import type { Formation } from '../state/figures';
import { mayReform } from './legal';
import { arrive } from './manoeuvre';
import { insist, type Order } from './order';
import { takeStance } from './stances';
import { journey } from './travel';

export function obeyReform(formation: Formation, order: Order): void {
  const stance = order.stance;
  insist(mayReform(formation, stance, order.target.formation));
  takeStance(formation, stance, order.target.formation);
  for (let place = 0; clock.logging && place < formation.living; place++) {
    const figure = formation.members[place];
    log(Logged.Reform, figure.id, figure.profile.id, stance.gear, <i32>stance.hasFront, stance.width, 0);
  }
  clock.stirred = 1;
  journey.allowance = 0;
  arrive(formation, formation, order.target, Gait.Walk, Exertion.Full);
}
