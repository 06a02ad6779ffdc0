format: 1
name: Dark Sector at its first costs
rules: dark-sector
seed: 1
notes: |
  Are the two armies even at 2,000 points? Is a hero, a special weapon or a tank worth what it costs? And how much do the
  answers rest on the objectives?

forces:
  legion: >-
    (captain + fist, 8 troopers, troopers + plasma, troopers + fusion), (9 recruits, recruits + flamer), carrier,
    2x (5 scouts), 3 wardens, 3 bikers, walker, tank, howitzer
  swarm: >-
    (prime, 4 warriors + barb-gun), 20 gnashers, (13 spitters, 2 spitters + acid-jet), 5 stalkers, 3 mites, 3 runners,
    behemoth, gunbeast, sporecaster

studies:
  - study: skirmish
    title: Are the armies even, with objectives and without?
    a: legion
    b: swarm
    trials: 1000
    measure: [wins, draws]
    baseline: Three objectives
    variants:
      A fight to the last: scenario=open

  - study: matrix
    title: Who beats whom at equal points
    notes: Each side is all of one unit, and plays for the objectives.
    trials: 200
    budget: 900
    profiles: [recruits, troopers, wardens, walker, gnashers, warriors, behemoth]

  - study: skirmish
    title: Is a hero or a special weapon worth more than more troopers?
    notes: Side A spends about 100 points in one way or another.
    a: 2x (7 troopers), 5 troopers
    b: 13 gnashers, 2x (3 warriors)
    trials: 1000
    measure: wins
    baseline: Four more troopers
    variants:
      Two captains: a=2x (captain, 5 troopers), 5 troopers
      Machine guns and two troopers: a=2x (5 troopers, troopers + machine-gun), (4 troopers, troopers + machine-gun)

  - study: skirmish
    title: Squads of five against squads of ten
    notes: A unit holds one objective and fires at one target, but a small one is soon at half strength.
    a: 6x (5 troopers)
    b: 3x (10 troopers)
    trials: 1000

  - study: odds
    title: What is it worth to get round a tank?
    rule: shoot
    self: 3 wardens
    target: tank + tough=3
    given: aspect={aspect}
    measure: kills
    sweep: aspect=front, flank, rear
