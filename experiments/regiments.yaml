format: 1
name: Regiments at its first costs
rules: regiments
seed: 1
notes: |
  Are the two armies even at 1,000 points? Should a block be wide or deep? And how much does it matter that a unit can
  turn only so far?

forces:
  crown: >-
    (captain, 19 spearman, spearman + banner), 20 halberdier, 2x (10 crossbowman), 8 knight, 5 outrider,
    2x (bolt-thrower)
  horde: (chieftain, 24 orc, orc + banner), 31 goblin, 20 goblin-archer, 5 wolf-rider, 4 troll, chariot, giant

studies:
  - study: skirmish
    title: Are the armies even, and does a tighter pivot change that?
    a: crown
    b: horde
    trials: 600
    measure: [wins, draws]
    baseline: A pivot of 90°
    variants:
      A pivot of 45°: turn.phases.1.pivot=45

  - study: matrix
    title: Who beats whom at equal points
    trials: 200
    budget: 400
    profiles: [spearman, halberdier, crossbowman, knight, orc, troll]

  - study: skirmish
    title: Wide or deep?
    notes: A wide block strikes more blows, and a deep one has a larger rank bonus. Only the halberdiers change.
    a: 2x (20 halberdier)
    b: 2x (20 orc)
    trials: 600
    sweep: units.halberdier.files=4, 5, 7, 10

  - study: skirmish
    title: One large block against three small ones
    notes: The small ones can go round its flanks.
    a: 30 spearman
    b: 3x (10 spearman)
    trials: 1000

  - study: odds
    title: What does a charge of knights do, from each side?
    rule: fight
    self: 5 knight
    target: 20 spearman
    given: [self.charged=true, "aspect={aspect}"]
    measure: kills
    sweep: aspect=front, flank, rear
