format: 1
name: Indian Mutiny, which has no points
rules: indian-mutiny
seed: 1
scenario: standard
tactics: stand
notes: An umpire has to make a fair game without a price list. How many men is each weapon worth, and what do leaders and guns add?

studies:
  - study: matrix
    title: Who beats whom, man for man
    trials: 600
    budget: 16
    profiles:
      - soldier
      - soldier + horse
      - soldier + enfield
      - soldier + musket
      - soldier + jezail
      - soldier + bow
      - soldier + revolver
      - highlander + enfield

  - study: curve
    title: How many musket-armed soldiers each is worth
    trials: 500
    budget: 16
    profiles: [recruit + musket, soldier + enfield, highlander + enfield]
    against: [soldier + musket]

  - study: skirmish
    title: Two units with leaders against two without
    trials: 3000
    a: 2x (9 soldier + musket, unit-leader + musket)
    b: 2x (10 soldier + musket)

  - study: skirmish
    title: A nine-pounder against its crew's number in muskets
    trials: 3000
    a: 2x (8 soldier + musket), gun-9
    b: 2x (10 soldier + musket)

  - study: skirmish
    title: A relief column against twice its number
    trials: 2000
    scenario: ruined-fort
    a: (9 highlander + enfield, war-leader + enfield), (7 soldier + enfield, unit-leader + enfield), gun-9
    b: 2x (11 recruit + musket, unit-leader + musket), 8 recruit + jezail, 6 soldier + horse
