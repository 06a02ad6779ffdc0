format: 1
name: The open questions of Yags War
rules: yags-war
seed: 1
scenario: standard
tactics: stand
trials: 20000
notes: >-
  The draft has no points, so sides are matched by numbers. Each of the author's two questions is asked by playing the
  same battles with its option off and then on.

studies:
  - study: matrix
    title: The weapons, with damage as a bonus
    notes: Armour is in this table because it is what the two ways of rolling damage treat differently.
    trials: 2000
    profiles: &weapons
      - fyrdman + martial-weapon + shield
      - fyrdman + axe + shield
      - fyrdman + spear + shield
      - fyrdman + long-spear
      - fyrdman + greatsword
      - fyrdman + martial-weapon + plate

  - study: matrix
    title: The weapons, with damage as more dice
    trials: 2000
    set: options.damage_dice=true
    profiles: *weapons

  - study: skirmish
    title: Greatswords against gothic plate, with damage as a bonus
    a: &greatswords 12 fyrdman + greatsword
    b: &knights 8 fyrdman + martial-weapon + gothic-plate

  - study: skirmish
    title: Greatswords against gothic plate, with damage as more dice
    set: options.damage_dice=true
    a: *greatswords
    b: *knights

  - study: skirmish
    title: Champions against a levy, with one hit at most
    notes: At attack 8 a champion would need a 1 to hit, so the last point of skill is wasted.
    a: &champions 6 fyrdman + axe + full-mail + attack=8
    b: &levy 12 fyrdman + martial-weapon

  - study: skirmish
    title: Champions against a levy, with extra hits
    set: options.extra_hits=true
    a: *champions
    b: *levy

  - study: skirmish
    title: Spears against axes, with reach in every round
    a: &spears 12 fyrdman + spear + shield
    b: &axes 12 fyrdman + axe + shield

  - study: skirmish
    title: Spears against axes, with reach in the first round only
    set: options.reach_first_round_only=true
    a: *spears
    b: *axes

  - study: skirmish
    title: Archers behind spears, with missiles and morale
    notes: The draft has neither rule. These are the ones listed under the assumptions.
    set: [options.missiles=true, options.morale=true]
    a: 8 fyrdman + spear + shield, 4 fyrdman + bow
    b: *spears
