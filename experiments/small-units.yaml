format: 1
name: Quality, missiles and magic in Small Unit Combat
rules: small-units
seed: 1
scenario: standard
tactics: stand
trials: 10000
notes: The game has no points, so sides are matched by numbers. What is a class worth, and what does a weapon or a caster add?

studies:
  - study: matrix
    title: The six classes, hand to hand
    trials: 1000
    profiles: [class-a, class-b, class-c, class-d, class-e, class-f]

  - study: matrix
    title: Missiles and shields, among standard troops
    trials: 1000
    profiles:
      - class-d + sling
      - class-d + bow
      - class-d + crossbow
      - class-d + longbow
      - class-d + musket
      - class-d + tower-shield
      - class-b

  - study: skirmish
    title: A fireball against three more figures
    a: 9 class-d, class-d + fireball
    b: 13 class-d

  - study: skirmish
    title: A web against one more bow
    a: 6 class-d + bow, class-d + web
    b: 7 class-d + bow

  - study: skirmish
    title: A long exchange of arrows, not counted
    scenario: siege
    trials: 4000
    a: &bows 10 class-b + bow + tower-shield
    b: &crossbows 8 class-b + crossbow + tower-shield

  - study: skirmish
    title: The same exchange, with 12 arrows and 20 bolts
    scenario: siege
    trials: 4000
    set: options.ammunition=true
    a: *bows
    b: *crossbows
