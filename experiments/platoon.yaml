format: 1
name: Platoon in three missions
rules: platoon
seed: 1
notes: |
  What a unit is worth depends on the mission. Is a truck worth its points? How many more does an attacker need? And is
  a tank a better buy than the infantry that it costs?

forces:
  platoon: >-
    (officer, 8 rifleman, 2 rifleman + light-machine-gun), (9 rifleman, rifleman + bazooka), 6 conscript, 5 scout,
    3 machine-gunner, mortar, truck, tank

studies:
  - study: skirmish
    title: Are trucks worth the riflemen that they cost?
    notes: In `race` the objectives are 36" away. In `patrol` only kills count.
    a: 3x (7 rifleman), 3x (truck)
    b: 3x (10 rifleman)
    trials: 1000
    measure: wins
    baseline: Patrol
    variants:
      Race: scenario=race
    expect: change in wins above 20%

  - study: skirmish
    title: How many sections does it take to turn out three that are dug in?
    scenario: assault
    a: "{sections}x (8 rifleman)"
    b: 3x (8 rifleman)
    trials: 600
    sweep: sections=3..8
    solve: 50%

  - study: skirmish
    title: A tank, or two more sections?
    notes: Both sides have a bazooka in each full section.
    a: 2x (9 rifleman, rifleman + bazooka), tank
    b: 2x (9 rifleman, rifleman + bazooka), 2x (10 rifleman)
    trials: 1000
    measure: wins
    baseline: Patrol
    variants:
      Race: scenario=race

  - study: skirmish
    title: Is it worth sending a section round the flank?
    a: 2x (10 rifleman), 9 rifleman + flank-march
    b: 3x (10 rifleman)
    trials: 1000

  - study: replay
    title: A race between two whole platoons
    scenario: race
    a: platoon
    b: platoon
