format: 1
name: Javukchari at its printed costs
rules: javukchari
seed: 1
scenario: standard
tactics: stand
notes: Do equal points make an even fight? Each army below is made of one profile, so that its strengths show plainly.

studies:
  - study: matrix
    title: Who beats whom at equal points
    trials: 10000
    budget: 75
    profiles:
      - man
      - man + shield + light-armour
      - man + sling
      - dwarf
      - dwarf + shield + light-armour
      - dwarf + light-armour + crossbow
      - elf
      - elf + long-bow
      - orc
      - orc + two-handed + heavy-armour
      - orc + short-bow

  - study: curve
    title: What each profile should cost
    trials: 5000
    budget: 75
    profiles: [man, dwarf, elf, orc, dwarf + shield + light-armour, elf + long-bow]
    against: [man + shield, orc + shield, dwarf + light-armour + crossbow, orc + short-bow]

  - study: skirmish
    title: A dwarf warband against an orc warband
    trials: 100000
    a: 8 dwarf + light-armour + shield, 4 dwarf + light-armour + crossbow
    b: 12 orc + shield, 4 orc + short-bow, 2 orc + two-handed + light-armour

  - study: duel
    title: Armoured dwarf against armoured orc
    trials: 10000000
    a: dwarf + light-armour + shield
    b: orc + two-handed + heavy-armour

  - study: duel
    title: An elf archer against a charging orc
    trials: 10000000
    distance: 18
    a: elf + long-bow
    b: orc + shield
