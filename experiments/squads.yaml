format: 1
name: Squads at its first costs
rules: squads
seed: 1
scenario: standard
tactics: stand
notes: Are the four units evenly priced, and do heavy weapons and small squads earn their points?

studies:
  - study: matrix
    title: Who beats whom at equal points
    trials: 500
    budget: 200
    profiles: [trooper, trooper + targeter, veteran, raider, raider + venom, brute]

  - study: skirmish
    title: Machine guns against more rifles
    trials: 2000
    a: 2x (8 trooper, 2 trooper + machine-gun)
    b: 3x (9 trooper)

  - study: skirmish
    title: Launchers against brutes
    trials: 2000
    a: 2x (8 trooper, 2 trooper + launcher)
    b: 2x (4 brute)

  - study: skirmish
    title: Squads of five against squads of ten
    trials: 2000
    a: 6x (5 trooper)
    b: 3x (10 trooper)
