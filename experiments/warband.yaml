format: 1
name: Warband at its first-guess costs
rules: warband
seed: 1
scenario: standard
tactics: stand
trials: 10000
notes: Are the living and the dead a fair match, and do a leader, a healer and poison earn their points? Each pair of warbands costs the same.

studies:
  - study: matrix
    title: Followers at equal points
    trials: 1000
    profiles:
      - sellsword + sword
      - sellsword + sword + shield
      - sellsword + great-axe
      - poacher + bow
      - skeleton + sword
      - skeleton + sword + shield

  - study: skirmish
    title: The living against the dead
    a: captain + sword + pistol + light-armour, healer, 7 sellsword + sword, 3 poacher + bow
    b: wight + great-axe, 7 skeleton + sword, 6 skeleton + bow

  - study: skirmish
    title: A captain against the followers he costs
    a: captain + sword + shield, 10 sellsword + sword
    b: 9 sellsword + sword, 4 sellsword + sword + shield

  - study: skirmish
    title: A healer against one more archer
    a: healer, 12 sellsword + sword
    b: poacher + bow, 12 sellsword + sword

  - study: skirmish
    title: Poison against the living
    a: 10 sellsword + sword + poison
    b: 12 sellsword + sword

  - study: skirmish
    title: Poison against the dead
    a: 9 sellsword + sword + poison
    b: 12 skeleton + sword

  - study: duel
    title: A duellist with a pistol against a revenant
    a: duellist + sword + pistol
    b: revenant + great-axe + light-armour
