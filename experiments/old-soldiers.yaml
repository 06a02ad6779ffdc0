format: 1
name: Guns, patience and the hill in Old Soldiers
rules: old-soldiers
seed: 1
scenario: standard
tactics: stand
trials: 20000
notes: Is a gun worth standing still for? Do men sent ahead in small parties die? And does a hill change either answer?

studies:
  - study: skirmish
    title: Four gun-men against four arrow-men
    a: 4 gun-man
    b: 4 arrow-man

  - study: skirmish
    title: One gun among the arrows
    notes: The +1 is given once, so a single gun-man may earn all of it.
    a: gun-man, 3 arrow-man
    b: 4 arrow-man

  - study: skirmish
    title: Four gun-men against five arrow-men
    a: 4 gun-man
    b: 5 arrow-man

  - study: skirmish
    title: Rushing against waiting for the rest, four a side
    notes: The first side sends its foremost men on. The second brings up its rearmost, and goes in together.
    tactics: rush,mass
    a: 4 arrow-man
    b: 4 arrow-man

  - study: skirmish
    title: Rushing against waiting for the rest, eight a side
    notes: One die can't move eight men, so a rush is strung out further.
    tactics: rush,mass
    a: 8 arrow-man
    b: 8 arrow-man

  - study: skirmish
    title: Gun-men against arrow-men, for the hill
    scenario: hill
    a: 4 gun-man
    b: 4 arrow-man

  - study: skirmish
    title: Rushing against waiting, for the hill
    scenario: hill
    tactics: rush,mass
    a: 4 arrow-man
    b: 4 arrow-man
