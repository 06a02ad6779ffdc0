format: 1
name: Is there anything to decide with stands?
rules: old-soldiers-stands
seed: 1
scenario: standard
tactics: stand
trials: 200000
notes: Both players roll the same die whoever moved, so neither going first nor hanging back should help. How long does a game last?

studies:
  - study: odds
    title: One volley
    rule: volley
    self: stand
    target: stand

  - study: skirmish
    title: Both stands advance
    a: stand
    b: stand

  - study: skirmish
    title: One rushes and the other waits
    tactics: rush,hold
    a: stand
    b: stand

  - study: skirmish
    title: With a loser falling back out of range
    notes: Would a longer retreat make a longer game?
    set: rules.flight=200
    a: stand
    b: stand
