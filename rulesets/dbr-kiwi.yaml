format: 1
name: DBR with Kiwi army points
credit: >-
  The prices and list rules are those of the 2013 New Zealand tournament packs, NICon and Push of Pike, for
  De Bellis Renationis 2.0. They are restated here, not quoted. The stand-in for combat is ours, after the DBA family
  and its fan extension DBA-RRR.
caveat: The combat is a stand-in, not DBR's own, which the tournament packs do not contain.
measure: paces

# ---- Troop types and grades ----

stats:
  type: noncombatant
  grade: ordinary
  v_foot: 0 # combat factors
  v_mounted: 0
  move: 0
  reach: 0 # how far it shoots

templates:
  shooters: { weapon: { name: missiles, rule: combat, range: self.reach } }

  # The elements of one type and grade in a command stand as a block. Most stand in line, up to 12 wide unless that would
  # be over 10 deep. Those that gain by a second rank stand deeper than two, so that it can be kept full.
  line: { files: "max(12, 0.1 * self.group_size)" }
  deep: { files: "min(40, 0.4 * self.group_size)" }
  deeper: { files: "min(40, self.group_size / 3 round up)" }
  mounted: { like: line, base: [50, 40] }
  foot: { like: line, base: [50, 25] }
  bulky: { base: [50, 50] }

  lancers: { type: lancers, like: mounted, v_foot: 3, v_mounted: 4, move: 300 }
  pistols: { type: pistols, like: mounted, v_foot: 4, v_mounted: 4, move: 300 }
  sipahis: { type: sipahis, like: mounted, v_foot: 3, v_mounted: 3, move: 400 }
  light-horse: { type: light-horse, like: mounted, v_foot: 2, v_mounted: 2, move: 500 }
  camelry: { type: camelry, like: mounted, v_foot: 2, v_mounted: 4, move: 400 }
  elephants: { type: elephants, like: [mounted, bulky], v_foot: 4, v_mounted: 5, move: 300 }
  dragoons: { type: dragoons, like: [foot, shooters], v_foot: 3, v_mounted: 2, move: 400, reach: 200 }
  pikes: { type: pikes, like: [foot, deeper], v_foot: 3, v_mounted: 4, move: 200 }
  shot: { type: shot, like: [foot, deep, shooters], v_foot: 4, v_mounted: 4, move: 200, reach: 200 }
  blades: { type: blades, like: foot, v_foot: 5, v_mounted: 3, move: 200 }
  bows: { type: bows, like: [foot, shooters], v_foot: 2, v_mounted: 4, move: 200, reach: 200 }
  skirmishers: { type: skirmishers, like: foot, v_foot: 2, v_mounted: 2, move: 300 }
  warband: { type: warband, like: [foot, deep], v_foot: 3, v_mounted: 2, move: 200 }
  hordes: { type: hordes, like: foot, v_foot: 3, v_mounted: 2, move: 200 }
  artillery: { type: artillery, like: [foot, bulky, shooters], v_foot: 4, v_mounted: 4, move: 200, reach: 800 }
  warwagons: { type: warwagons, like: [foot, bulky, shooters], v_foot: 3, v_mounted: 4, move: 200, reach: 200 }

  pontooneers: { fights: false }
  baggage: { fights: false }
  ships: { fights: false }
  galleys: { fights: false }
  boats: { fights: false }

  superior: { grade: superior }
  ordinary: { grade: ordinary }
  inferior: { grade: inferior }
  fast: { grade: fast }
  exceptional: { grade: exceptional }

# ---- Army points ----

units:
  lancers-s: { cost: 12, like: [lancers, superior] }
  lancers-o: { cost: 10, like: [lancers, ordinary] }
  lancers-i: { cost: 7, like: [lancers, inferior] }
  lancers-f: { cost: 10, like: [lancers, fast] }

  pistols-s: { cost: 12, like: [pistols, superior] }
  pistols-o: { cost: 10, like: [pistols, ordinary] }
  pistols-i: { cost: 8, like: [pistols, inferior] }
  pistols-f: { cost: 10, like: [pistols, fast] }

  sipahis-s: { cost: 10, like: [sipahis, superior] }
  sipahis-o: { cost: 7, like: [sipahis, ordinary] }
  sipahis-i: { cost: 5, like: [sipahis, inferior] }
  sipahis-f: { cost: 7, like: [sipahis, fast] }

  light-horse-s: { cost: 7, like: [light-horse, superior] }
  light-horse-o: { cost: 4, like: [light-horse, ordinary] }
  light-horse-i: { cost: 4, like: [light-horse, inferior] }
  light-horse-f: { cost: 4, like: [light-horse, fast] }

  camelry-s: { cost: 9, like: [camelry, superior] }
  camelry-o: { cost: 6, like: [camelry, ordinary] }
  camelry-f: { cost: 7, like: [camelry, fast] }

  dragoons-s: { cost: 8, like: [dragoons, superior] }
  dragoons-o: { cost: 7, like: [dragoons, ordinary] }
  dragoons-i: { cost: 6, like: [dragoons, inferior] }

  pikes-s: { cost: 5, like: [pikes, superior] }
  pikes-o: { cost: 4, like: [pikes, ordinary] }
  pikes-i: { cost: 3, like: [pikes, inferior] }
  pikes-f: { cost: 4, like: [pikes, fast] }

  shot-s: { cost: 8, like: [shot, superior] }
  shot-o: { cost: 6, like: [shot, ordinary] }
  shot-i: { cost: 4, like: [shot, inferior], reach: 100 }
  shot-f: { cost: 5, like: [shot, fast] }
  musket-i: { cost: 5, like: [shot, inferior] }
  arquebus-o: { cost: 5, like: [shot, ordinary], reach: 100 }

  blades-s: { cost: 5, like: [blades, superior] }
  blades-o: { cost: 4, like: [blades, ordinary] }
  blades-i: { cost: 3, like: [blades, inferior] }
  blades-f: { cost: 6, like: [blades, fast] }

  bows-s: { cost: 7, like: [bows, superior] }
  bows-o: { cost: 5, like: [bows, ordinary] }
  bows-i: { cost: 3, like: [bows, inferior] }

  skirmishers-s: { cost: 4, like: [skirmishers, superior] }
  skirmishers-o: { cost: 3, like: [skirmishers, ordinary] }
  skirmishers-i: { cost: 2, like: [skirmishers, inferior] }
  skirmishers-x: { cost: 4, like: [skirmishers, exceptional] }

  warband-s: { cost: 5, like: [warband, superior] }
  warband-o: { cost: 4, like: [warband, ordinary] }
  warband-i: { cost: 3, like: [warband, inferior] }

  hordes-s: { cost: 2, like: [hordes, superior] }
  hordes-o: { cost: 1, like: [hordes, ordinary] }
  hordes-f: { cost: 1, like: [hordes, fast] }

  artillery-s: { cost: 15, like: [artillery, superior] }
  artillery-o: { cost: 10, like: [artillery, ordinary] }
  artillery-i: { cost: 6, like: [artillery, inferior] }
  artillery-f: { cost: 10, like: [artillery, fast] }
  artillery-x: { cost: 10, like: [artillery, exceptional] }

  pontooneers-o: { cost: 5, like: [pontooneers, ordinary] }

  warwagons-o: { cost: 10, like: [warwagons, ordinary] }
  warwagons-i: { cost: 3, like: [warwagons, inferior] }

  elephants-s: { cost: 24, like: [elephants, superior] }
  elephants-o: { cost: 20, like: [elephants, ordinary] }
  elephants-i: { cost: 16, like: [elephants, inferior] }

  baggage-o: { cost: 5, like: [baggage, ordinary] }
  baggage-i: { cost: 5, like: [baggage, inferior] }

  ships-s: { cost: 6, like: [ships, superior] }
  ships-o: { cost: 5, like: [ships, ordinary] }
  ships-i: { cost: 3, like: [ships, inferior] }
  ships-f: { cost: 4, like: [ships, fast] }
  ships-x: { cost: 4, like: [ships, exceptional] }

  galleys-s: { cost: 5, like: [galleys, superior] }
  galleys-o: { cost: 4, like: [galleys, ordinary] }
  galleys-i: { cost: 2, like: [galleys, inferior] }
  galleys-f: { cost: 3, like: [galleys, fast] }

  boats-s: { cost: 3, like: [boats, superior] }
  boats-o: { cost: 2, like: [boats, ordinary] }
  boats-i: { cost: 1, like: [boats, inferior] }
  boats-f: { cost: 2, like: [boats, fast] }
  boats-x: { cost: 3, like: [boats, exceptional] }

gear:
  bua-only:
    note: Troops confined to defending a built-up area.
    cost: if self.cost > 1 then -1 else 0
    only: foot
    confined_to: built-up-area
  ambush:
    note: Troops hidden in a wood. Only the scenario `attack` has one.
    only: foot
    excludes: [bua-only, concealed]
    hides: { in: wood, within: 200 }
  concealed:
    note: For the whole of one of the defender's commands, as in `(8 pistols-o, 4 dragoons-o) + concealed`.
    excludes: bua-only
    deploys_last: defender

lists:
  budget: 450
  exclusive:
    - [shot-i, arquebus-o]

# ---- The stand-in for combat ----

rules:
  pips: D6

  move: self.move + (if self.grade is fast then 50 else 0)

  # `self` is the element whose turn it is. The same rule serves for shooting and for close combat.
  combat: |
    let our_roll = D6 + our_factor
    let their_roll = D6 + their_factor
    let ours = our_roll + grading(self.grade, our_roll - their_roll, enemy_turn: false)
    let theirs = their_roll + grading(target.grade, their_roll - our_roll, enemy_turn: true)
    if theirs < ours:
      if 2 * theirs <= ours or they_are_caught or dies_if_lower(target.type, self.type, self is mounted): kill target
      else: push target back 50
    if ours < theirs and (in_contact or (distance <= target.reach and aspect is front)):
      if 2 * ours <= theirs or we_are_caught or dies_if_lower(self.type, target.type, target is mounted): kill self
      else: push self back 50

  our_factor: |
    factor(self.type, if target is mounted then self.v_mounted else self.v_foot) +
      (if second_rank(self.type) > 0 and self.ranks >= 2 and not self.flanked then second_rank(self.type) else 0) +
      (if self is foot then self.cover else 0) -
      overlaps(self.foes, we_are_caught)

  their_factor: |
    factor(target.type, if self is mounted then target.v_mounted else target.v_foot) +
      (if second_rank(target.type) > 0 and target.ranks >= 2 and aspect is front then second_rank(target.type) else 0) +
      (if target is foot then target.cover else 0) -
      overlaps(target.foes, they_are_caught)

  in_contact: self.foes > 0 and distance <= 25

  # An element with an enemy on its flank or rear turns to it after the first combat, unless it has another foe.
  we_are_caught: self.flanked and self.foes > 1
  they_are_caught: target.flanked and (self.charged or target.foes > 1)

  factor(type, listed): if type is artillery and in_contact then 2 else listed

  second_rank(type): |
    if type is shot then 1
    else if type is pikes and in_contact then 3
    else if type is warband and in_contact then 1
    else 0

  overlaps(foes, caught): max(if caught then 1 else 0, min(2, foes - 1))

  grading(grade, lead, enemy_turn): |
    if grade is superior and lead < 0 then 1
    else if grade is inferior and lead <= 0 then -1
    else if grade is fast and lead < 0 and enemy_turn then -1
    else 0

  dies_if_lower(type, foe, foe_mounted): |
    if type is lancers then foe is elephants or foe is light-horse
    else if type is pistols then foe is lancers
    else if type is elephants then foe is light-horse or foe is artillery
    else if type is dragoons then foe is lancers or foe is pistols
    else if type is pikes then foe is elephants or foe is warband
    else if type is shot then foe_mounted or foe is warband
    else if type is blades then foe is lancers or foe is warband
    else if type is bows then foe_mounted
    else if type is skirmishers then foe_mounted or foe is dragoons
    else if type is warband then foe is elephants or foe is lancers
    else if type is hordes then foe is elephants or foe is lancers or foe is warband
    else if type is artillery then in_contact
    else if type is warwagons then foe is elephants or foe is artillery
    else false

  # Out of 10.
  game_score: |
    if self.beaten and target.beaten then 5
    else if target.beaten then 10
    else if self.beaten then 0
    else max(0, min(10, 5 + target.broken_groups - self.broken_groups))

# ---- A player's turn ----

# Each entry in a force is a command. Brackets make a mixed one: (8 pikes-o, 12 shot-o), (6 pistols-o, 2 dragoons-o).
turn:
  order: sides
  overlap: 0 # an overlap counts among an element's foes, and rolls no combat of its own
  phases:
    - move: move
      pivot: 45
      limit: { rule: pips, per: group, counts: profile }
    - shoot: { rule: combat, when: target.foes = 0 }
      ranks: 1
    - melee: combat
      ranks: 1
      arc: 360 # an element turns by itself to meet a foe
  break_points: { group: 1/3, side: 1/2 }

# ---- The table ----

terrain:
  built-up-area: { size: [400, 300] }
  wood: { size: [400, 250], blocks_sight: true }
  fortification: { size: [1200, 10], cover: 2 }

scenarios:
  standard:
    note: An open table, 8 by 5 feet.
    table: [3048, 1905]
    gap: 900
    base: 50
    contact: 5
    rounds: 40
    deploy: { files: 56, spacing: 54, rank_spacing: 110 }
    score: game_score
    at_limit: draw # an unfinished game is a draw, though it scores

  towns:
    note: The same table, with a built-up area in front of each army.
    table: [3048, 1905]
    gap: 900
    base: 50
    contact: 5
    rounds: 40
    deploy: { files: 56, spacing: 54, rank_spacing: 110 }
    terrain:
      - { kinds: built-up-area, at: [1524, 680] }
      - { kinds: built-up-area, at: [1524, 1225] }
    score: game_score
    at_limit: draw # an unfinished game is a draw, though it scores

  fortified:
    note: The same table, with a fortification along the middle of each army's front.
    table: [3048, 1905]
    gap: 900
    base: 50
    contact: 5
    rounds: 40
    deploy: { files: 56, spacing: 54, rank_spacing: 110 }
    terrain:
      - { kinds: fortification, at: [1524, 508] }
      - { kinds: fortification, at: [1524, 1397] }
    score: game_score
    at_limit: draw # an unfinished game is a draw, though it scores

  pitched:
    note: The open table, as the packs deploy on it. A attacks and plays first, and B is the first to deploy a command.
    table: [3048, 1905]
    gap: 900
    base: 50
    contact: 5
    rounds: 40
    deploy: { by: group }
    sides: { attacker: { first: true }, defender: {} }
    score: game_score
    at_limit: draw # an unfinished game is a draw, though it scores

  attack:
    note: A attacks and plays first. B has a fortification and two woods, and is the first to deploy a command.
    table: [3048, 1905]
    base: 50
    contact: 5
    rounds: 40
    deploy: { by: group }
    terrain:
      - { kinds: fortification, at: [1524, 1397] }
      - { kinds: wood, at: [600, 1200] }
      - { kinds: wood, at: [2448, 1200] }
    sides:
      attacker: { zone: [[0, 0], [3048, 502]], first: true }
      defender: { zone: [[0, 1403], [3048, 1905]] }
    score: game_score
    at_limit: draw # an unfinished game is a draw, though it scores

# ---- The two events ----

tournaments:
  nicon:
    note: >-
      The rounds, the pairing and the bonus are the pack's. The rest is assumed: the armies and their dates, the bye,
      the tie-breaks, and a time limit short enough to leave some games unfinished. The defender is drawn
      by lot.
    scenario: pitched
    roles_known: true # a list is chosen once the defender is known
    rounds: 4
    pairing: swiss
    first_round: closest-date
    points: score
    bonuses:
      break: { points: 100, for: [rout, bye] } # for breaking the enemy without being broken
    bye: 10
    tie_breaks: [opponents, head-to-head]
    time_limit: 12 # most battles are over long before the scenario's own limit
    # These are made up to 450 points, and not taken from DBR's army lists. Those with no region are locals.
    entrants:
      Tudor English:
        date: 1545
        list: 2x (16 blades-o, 12 bows-s, artillery-o), (9 lancers-o, 6 light-horse-o, 4 arquebus-o)
        second_list: >-
          2x (12 blades-o, 10 pikes-o, 12 arquebus-o, artillery-o), (9 lancers-o, 6 light-horse-o, 4 arquebus-o)
      Scots:
        date: 1547
        region: Wellington
        list: 2x (30 pikes-o, 6 arquebus-o, artillery-o), (16 warband-o, 6 bows-o, 9 light-horse-o)
      Ottoman:
        date: 1570
        region: Auckland
        list: 2x (8 sipahis-s, 4 light-horse-o, 7 shot-s), (14 shot-s, 3 artillery-o, 4 hordes-o)
        second_list: 2x (13 sipahis-s, 6 light-horse-o), (14 shot-s, 3 artillery-o)
      Japanese:
        date: 1575
        region: Auckland
        list: 2x (12 blades-s, 8 pikes-f, 12 arquebus-o), (11 sipahis-o, 9 blades-s, 4 shot-o)
      Polish:
        date: 1580
        list: 2x (9 lancers-s, 4 sipahis-o, 3 light-horse-o), (19 shot-o, 4 warwagons-o)
      Spanish:
        date: 1585
        region: Wellington
        list: 2x (14 pikes-s, 14 arquebus-o, artillery-o), (8 lancers-s, 3 light-horse-o, 7 shot-o)
      Huguenot:
        date: 1590
        region: Auckland
        list: 2x (8 pistols-s, 5 pistols-o), (8 pikes-s, 20 arquebus-o, 3 artillery-i)
      Dutch:
        date: 1600
        list: 2x (8 pikes-o, 16 shot-o, artillery-o), (15 pistols-o, 4 shot-o)

  push-of-pike:
    note: >-
      The rounds and the pairing are the pack's, with regions taken to be kept apart in the first round only. The rest
      is assumed: the armies and their regions, the bye, the tie-breaks and the time limit.
    scenario: pitched
    rounds: 4
    pairing: swiss
    first_round: regions-apart
    points: score
    bye: 10
    tie_breaks: [opponents, head-to-head]
    time_limit: 12
    entrants: nicon # all date from 1540 to 1600, as this event requires

assumptions:
  - The whole of the combat is assumed, with its factors, moves, ranges, grades, command rolls and break points.
  - "`bua-only` never takes a cost below 1, and is for foot. Such troops stand in a built-up area in their own half, and never move or recoil. Only the scenario `towns` has one."
  - A list may not hold both `shot-i` and `arquebus-o`. Which troops may take either upgrade is left to the list's author.
  - An `ambush` is for foot, and is free. It starts in a wood on its own side of the table, or else deploys as usual. It can't be shot at until it moves or attacks, or an enemy comes within 200 paces. The enemy knows where it is.
  - A `concealed` command is free. In `pitched` and `attack`, the defender places it in its own zone after all other commands. Otherwise it deploys as usual.
  - Naval elements, baggage and pontooneers are priced but do not fight.
  - The table is 8 by 5 feet, and 50 paces are 40 mm. An element is one figure, 50 paces wide. Foot are 25 deep, horse and camels 40, and elephants, artillery and war wagons 50.
  - The armies start 900 paces apart. In `pitched` and `attack` they deploy a command at a time, the defender first and the largest first. Elsewhere commands stand side by side in random order.
  - Except in those two, either side is as likely to be the defender, who plays second. Time runs out after the defender's 40th turn.
  - Each entry in a force is a command, and its elements of one type and grade are a group, which keeps together as a block. Each command rolls a D6 for how many groups may move, and a move may turn one by 45°. To charge a flank, a block must face within 45° of it.
  - Pikes stand three deep, and shot and warband two and a half, up to 40 wide. Others stand in line, up to 12 wide. Losses are made good from the back.
  - Only the front rank fights or shoots. All of that rank shoots at one enemy block within 45° of straight ahead, if any of it is in range. In close combat only the elements opposite an enemy roll.
  - A second rank adds 3 to pikes and 1 to warband in close combat, and 1 to shot at any range. It must be full, and is no help against an enemy on the flank or rear.
  - An overlap is the next element of a block that is in contact. It rolls no combat. Each foe beyond the first takes 1 off, up to 2.
  - An element with an enemy on its flank or rear has at least 1 off, and dies if anyone beats it. That enemy also rolls a combat of its own, and on a flank touches only the end element. A block can't shoot back that way. After the first combat, an element with no foe in front has turned to face. Its whole block turns if that is up to four wide, or the enemy is behind it.
  - Foot behind a fortification add 2, against shooting too. It slows nobody, and costs no points. In the scenario `fortified` each army starts behind its own, and in `attack` the defender has one.
  - Elements shoot in their own turn, moved or not, over friends but not into close combat. A target that has the range shoots back.
  - A lone element recoils 50 paces, or as much of that as there is room for. One of a block steps back into line. The troops that die if lower do so when shot at too, except artillery.
  - A command breaks at a third lost, and the rest of it leaves the table and counts as lost. The army breaks at half. Both are checked after each phase, so two armies can break at once.
  - A broken army loses 10–0, and two broken at once score 5–5. An unfinished game is a draw, scored from 5–5 with a point shifted for each broken command.
