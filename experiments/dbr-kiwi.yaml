format: 1
name: The Kiwi army points for DBR
rules: dbr-kiwi
seed: 1
scenario: standard
tactics: stand
notes: >-
  Do the house prices make an even fight, and are the two upgrades for inferior shot worth their point?
  The combat is a stand-in, not DBR's own, so these are questions to take to the table and not verdicts.

studies:
  - study: matrix
    title: Ordinary troops at equal points, one command a side
    trials: 300
    budget: 150
    profiles: [lancers-o, pistols-o, sipahis-o, light-horse-o, dragoons-o, pikes-o, shot-o, blades-o, warband-o]

  - study: curve
    title: What each kind of shot should cost
    trials: 150
    budget: 150
    profiles: [shot-i, arquebus-o, musket-i, shot-o]
    against: [pikes-o, pistols-o, shot-o]

  - study: skirmish
    title: Pike and shot against a mounted army, at 450 points
    trials: 500
    a: 2x (10 pikes-o, 16 shot-o, 2 artillery-o), (11 pistols-o, 4 dragoons-o)
    b: 2x (16 sipahis-o, 10 light-horse-o), (12 lancers-o, 2 sipahis-o, 3 light-horse-o)

  - study: skirmish
    title: The same army in four commands and in two
    trials: 500
    a: 2x (12 pikes-o, 15 shot-o), 2x (8 pistols-o, dragoons-o)
    b: (24 pikes-o, 30 shot-o), (16 pistols-o, 2 dragoons-o)
