format: 1
name: What does NICon's bonus reward?
rules: dbr-kiwi
seed: 1
notes: |
  NICon gives a large bonus for breaking the enemy, to discourage draws. How does it change who wins, and does it reward
  aggressive tactics over playing for a draw?

  In short, and as the studies below show: among players who all try to win, the bonus hardly changes who does.
  It does punish playing for a draw. Without it, a strong army does about as well by standing still as by attacking
  headlong, and with it clearly worse. A weak army finishes near the bottom whatever it does, and gains a little by
  standing still, with the bonus or without.

  To *attack* is to close at once (the tactic `rush`). To *play for a draw* is to stand where it deployed until time runs
  out (`hold`). Everybody else plays `auto`. Nobody changes tactics because of the standings, so the bonus changes
  where players finish, and not how a battle goes.

  A *finishing percentile* is the share of the other players whom an army finishes above, on average. Higher is better.

  The combat is a stand-in, and the armies and the time limit are assumed, so these are questions to take to the table
  and not verdicts.

forces:
  attacker: 2x (8 pikes-o, 16 shot-o, artillery-o), (15 pistols-o, 4 shot-o)

studies:
  - study: tournament
    title: NICon, with its bonus
    tournament: nicon
    notes: The bonus can matter only if some games end unfinished.
    expect: draws above 10%

  - study: tournament
    title: How does the bonus change who wins?
    tournament: nicon
    notes: The same battles are scored both ways, and everybody is trying to win.
    set: tournaments.nicon.bonuses.break.points=0
    baseline: No bonus
    variants:
      With the bonus: tournaments.nicon.bonuses.break.points=100
    measure: [first, percentile, strongest]
    expect: change in first between -5% and 5%

  - study: tournament
    title: Should a strong army play for a draw?
    tournament: nicon
    notes: Only the Spanish change tactics. Set attack against playing for a draw without the bonus, and then with it.
    set: [tournaments.nicon.entrants.Spanish.tactics=rush, tournaments.nicon.bonuses.break.points=0]
    baseline: Attack without the bonus
    variants:
      Play for a draw without the bonus: tournaments.nicon.entrants.Spanish.tactics=hold
      Attack with the bonus: tournaments.nicon.bonuses.break.points=100
      Play for a draw with the bonus:
        - tournaments.nicon.entrants.Spanish.tactics=hold
        - tournaments.nicon.bonuses.break.points=100
    measure: [percentile of Spanish, first of Spanish]
    expect:
      - change in percentile of Spanish in Play for a draw without the bonus between -12% and 12%
      - change in percentile of Spanish in Play for a draw with the bonus below -8%

  - study: tournament
    title: Should a weak army play for a draw?
    tournament: nicon
    notes: Only the Polish change tactics. Set attack against playing for a draw without the bonus, and then with it.
    set: [tournaments.nicon.entrants.Polish.tactics=rush, tournaments.nicon.bonuses.break.points=0]
    baseline: Attack without the bonus
    variants:
      Play for a draw without the bonus: tournaments.nicon.entrants.Polish.tactics=hold
      Attack with the bonus: tournaments.nicon.bonuses.break.points=100
      Play for a draw with the bonus:
        - tournaments.nicon.entrants.Polish.tactics=hold
        - tournaments.nicon.bonuses.break.points=100
    measure: [percentile of Polish, first of Polish]
    expect:
      - change in percentile of Polish in Play for a draw without the bonus between 0% and 15%
      - change in percentile of Polish in Play for a draw with the bonus between 0% and 15%

  - study: tournament
    title: Does the answer rest on the time limit?
    tournament: nicon
    notes: >-
      Everybody brings the Dutch army, and one plays for a draw while the rest attack. More time gives the attackers
      longer to catch it.
    set: tournaments.nicon.first_round=random
    tactics: rush
    entrants:
      - "the holder: 2x (8 pikes-o, 16 shot-o, artillery-o), (15 pistols-o, 4 shot-o); tactics=hold"
      - attacker
      - attacker
      - attacker
      - attacker
      - attacker
      - attacker
      - attacker
    sweep: ["tournaments.nicon.time_limit=6, 9, 12, 15", "tournaments.nicon.bonuses.break.points=0, 100"]
    measure: percentile of the holder

  - study: tournament
    title: Push of Pike, which has no bonus
    tournament: push-of-pike
