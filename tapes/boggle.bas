# BOGGLE, for the TS2068 and every Spectrum with 48K or more.
#
# Allan Turoff's dice game for two players, in English, German or Spanish.
# The dice, the points and the order of play follow an unsigned TS2068 program.
#
# BASIC searches from the first line at every jump, so the busiest parts come
# first and the start-up comes last.
#
#   b$  the board, two letters a die     w$  the word so far, of size letters
#   s$  the same, as the dice show it    p$  its path: steps over dice 0 to 15
#   l$  each player's words, 10 wide     i$  each player's initials
#   v() the points for each length       s() each player's score in each round
#   g() the language of each round       z   takes results that nobody wants

# The machine code at the end, by name. Most take a row, a column and colours.
#   FN h  highlight a path and a die     FN w  find a word's path; its length
#   FN b  big text                       FN e  erase a box of height and width
#   FN s  sound a tone                   FN f  find an entry in a list, or 0
#   FN p  plain text                     FN d  draw a row of dice
#   FN c  colour a box                   FN t  tall text
#   FN m  set the metronome, in 65536ths of a tick a frame
DEF FN h(p$,d)=USR 61440: DEF FN b(y,x,a,t$)=USR 61443: \
  DEF FN e(y,x,a,h,w)=USR 61446: DEF FN s(p,n)=USR 61449: \
  DEF FN w(b$,w$,r$)=USR 61452: DEF FN f(l$,e$)=USR 61455: \
  DEF FN p(y,x,a,t$)=USR 61458: DEF FN d(y,x,a,t$)=USR 61461: \
  DEF FN c(y,x,a,h,w)=USR 61464: DEF FN t(y,x,a,t$)=USR 61467: \
  DEF FN m(n)=USR 61470

# FN k is the colour of a referee's mark; FN n$ sets a number right in a width.
# FN r is a random number from 1 to n. Each RND is just 75 times the one before,
# which would tie neighbouring dice together, so every other one is thrown away.
DEF FN r(n)=1+INT (n*(0*RND+RND)): \
  DEF FN k(m$)=71-(4 AND m$="=")-(5 AND m$="x"): \
  DEF FN n$(n,w)=("    "+STR$ n)(5+LEN STR$ n-w TO )

BORDER 0: PAPER 0: INK 7: CLEAR 61395: RESTORE @loader: \
  FOR i=61396 TO 61439: READ z: POKE i,z: NEXT i: GO TO @start

# ------------------------------------------------------------ A player's turn

# Keys and the clock's ticks come from one queue in the order they happened,
# so a word sent just before the bell counts however busy BASIC was.
@retrace: LET steps=FN w(b$,w$,p$)
@spell: LET z=FN b(20,1,yellow,w$( TO size)+"_")+FN e(20,3+2*size,yellow,2,29-2*size)
@light: LET z=FN h(p$( TO steps),4*cy+cx)
@event: LET key=USR wait: IF key=tick THEN GO TO @second
  IF key=enter THEN GO TO @submit
  LET quits=0: IF key=fire THEN GO TO @pick
  IF key>space AND size<14 THEN LET size=size+1: LET w$(size)=CHR$ key: GO TO @retrace
  IF key=left THEN LET cx=cx-1+(4 AND cx=0): GO TO @light
  IF key=right THEN LET cx=cx+1 AND cx<3: GO TO @light
  IF key=up THEN LET cy=cy-1+(4 AND cy=0): GO TO @light
  IF key=down THEN LET cy=cy+1 AND cy<3: GO TO @light
  IF size=0 THEN GO TO @event
  IF key=rubout THEN LET w$(size)=" ": LET size=size-1: GO TO @retrace
# SPACE puts the accent on the last letter, or takes it off: a$ holds the pairs.
  LET i=FN f(a$,w$(size)): \
    IF key=space AND i THEN LET w$(size)=a$(LEN a$+1-i): GO TO @retrace
  GO TO @event

# Fire adds the die under the cursor. If the word has that die already,
# it is taken back with all that follow it.
@pick: LET die=4*cy+cx: IF size=0 THEN GO TO @add
  IF steps=0 THEN RESTORE @absent: GO TO @refuse
  LET i=FN f(p$( TO steps),CHR$ die): IF i THEN GO TO @unpick
  LET i=CODE p$(steps): LET y=INT (i/4): \
    IF ABS (y-cy)>1 OR ABS (i-4*y-cx)>1 THEN \
    RESTORE @apart: GO SUB @object: GO TO @event
@add: IF size>12 THEN GO TO @event
  LET steps=steps+1: LET p$(steps)=CHR$ die: \
    LET z=FN h(p$( TO steps),die)+FN s(90-4*steps,5): LET i=2*die+1: \
    LET w$(size+1 TO )=b$(i TO i+1): \
    LET z=FN b(20,1+2*size,yellow,b$(i TO i+(b$(i+1)>" "))+"_"): \
    LET size=size+1+(b$(i+1)>" "): GO TO @event
@unpick: FOR n=i TO steps: LET size=size-2+(b$(2*CODE p$(n)+2)=" "): NEXT n: \
  LET steps=i-1: LET w$(size+1 TO )="": LET z=FN s(140,4): GO TO @spell

@submit: IF size=0 THEN GO TO @resign
  LET e$=w$: IF size<4 OR size>10 THEN RESTORE @length: GO TO @refuse
  IF steps=0 THEN RESTORE @absent: GO TO @refuse
  IF FN f(l$(who),e$) THEN RESTORE @again: GO TO @refuse
  IF found=99 THEN RESTORE @full: GO TO @refuse
# The list has 16 rows; the 17th word takes the place of the first.
  LET y=4+found-16*INT (found/16): LET found=found+1: \
    LET l$(who,10*found-9 TO 10*found)=e$: \
    LET z=FN c(4,22,white,16,10)+FN p(y,22,green,e$) \
      +FN p(y,19,cyan,(" " AND found<10)+STR$ found)+FN s(60,20)+FN s(45,30)
  GO TO @afresh
@refuse: GO SUB @object
@afresh: LET w$="": LET size=0: LET steps=0: GO TO @spell

# ENTER three times running, with no word, ends the turn early.
@resign: LET quits=quits+1: IF quits=3 THEN RETURN
  RESTORE @twice: IF quits=2 THEN RESTORE @once
  LET hue=yellow: GO SUB @notice: GO TO @event

@second: LET secs=secs-1: \
  LET z=FN b(0,25,dial,(" " AND secs<100)+(" " AND secs<10)+STR$ secs): \
  IF secs=0 THEN RETURN
  IF secs=30 THEN LET dial=alarm: LET z=FN c(0,0,dial,2,32): \
    RESTORE @hurry: LET hue=yellow: GO SUB @notice: \
    LET z=FN s(70,110)+FN s(105,110)
  IF secs<6 THEN LET z=FN s(70,12)
  IF secs=calm THEN LET quits=0: GO SUB @hint
  GO TO @event

# ------------------------------------------------------------- Shared routines

# Each of these takes its text from the DATA line that was last RESTOREd.
@hint: RESTORE @how: LET hue=cyan: LET row=22: GO TO @say
@object: LET hue=alarm: LET z=FN s(250,10)
@notice: LET calm=secs-3: LET row=22
@say: GO SUB @text: \
  LET z=FN e(row,0,hue,1,32)+FN p(row,16-INT ((LEN t$+1)/2),hue,t$): \
  LET row=row+1: RETURN
@text: FOR n=1 TO lang: READ t$: NEXT n: RETURN
@page: GO SUB @text: \
  CLS : LET z=FN e(0,0,banner,2,32)+FN b(0,16-LEN t$,banner,t$): RETURN

@confirm: LET key=USR wait: IF key<>fire AND key<>enter THEN GO TO @confirm
@blip: LET z=FN s(60,14): RETURN

# Each place takes any one face of the dice that are left in d$, and the last
# of those dice fills the gap. The faces stay hidden, so that both players get
# the same time to look.
@shake: FOR i=32 TO 2 STEP -2: LET n=FN r(3*i): LET die=INT ((n-1)/6): \
  LET s$(i-1 TO i)=d$(n): LET b$(i-1 TO i)=d$(n): \
  LET d$(6*die+1 TO 6*die+6)=d$(3*i-5 TO ): LET z=FN h("",die)+FN s(60+n,4): \
  IF b$(i-1)>="a" THEN LET n=2*FN f("qclr",b$(i-1)): IF n THEN \
  LET b$(i-1 TO i)="QUCHLLRR"(n-1 TO n): LET s$(i-1 TO i)="QuChLLRR"(n-1 TO n)
  NEXT i: LET z=FN h("",16): RETURN

# ------------------------------------------------------------------ The referee

# w() is what each word is worth. m$ marks it "=" if both players have it,
# and "x" if it is struck out.
@referee: LET m$="": LET found=f(who): LET gross=0: LET struck=0: \
  LET fine=0: LET item=1: LET top=0: LET told=0: \
  LET z=FN e(0,0,banner,2,32)+FN b(0,1,banner,i$(who))+FN e(20,0,white,4,32) \
    +FN e(4,19,white,16,13): \
  RESTORE @judge: GO SUB @text: LET z=FN t(0,31-LEN t$,banner,t$): \
  RESTORE @verdicts: LET hue=white: LET row=23: GO SUB @say
  FOR i=1 TO found: LET e$=l$(who,10*i-9 TO ): \
    LET w(i)=v(FN f(e$+" "," ")-1): IF FN f(l$(3-who),e$) THEN LET m$(i)="=": LET w(i)=0
  LET gross=gross+w(i): IF i<=16 THEN GO SUB @entry
  NEXT i

@sum: LET score=gross-struck-fine: \
  LET t$=STR$ gross+"-"+STR$ (struck+fine)+"="+STR$ score: \
  LET z=FN e(20,0,white,2,32)+FN b(20,16-LEN t$,yellow,t$)
  IF found=0 THEN RESTORE @nothing: LET hue=cyan: LET row=22: GO SUB @say: GO TO @ruling
@select: LET i=item: LET z=FN c(3+i-top,19,chosen,1,13) \
    +FN h(p$( TO FN w(b$,l$(who,10*i-9 TO 10*i)+" ",p$)),16): \
  IF told=CODE m$(i) THEN GO TO @ruling
  LET told=CODE m$(i): LET row=22: RESTORE @strike: LET hue=cyan: \
    IF m$(i)="=" THEN RESTORE @shared: LET hue=magenta
  IF m$(i)="x" THEN RESTORE @restore: LET hue=red
  GO SUB @say
@ruling: LET key=USR wait: LET i=item: IF found AND (key=up OR key=down) THEN GO TO @browse
  IF key=enter THEN LET s(who,round)=score: GO TO @blip
  IF key=right AND fine<99 THEN LET fine=fine+1: GO TO @sum
  IF key=left AND fine THEN LET fine=fine-1: GO TO @sum
  IF found AND key=fire AND m$(i)<>"=" THEN GO SUB @blip: \
    LET m$(i)="x" AND m$(i)=" ": LET struck=struck+w(i)*(2*(m$(i)="x")-1): \
    GO SUB @entry: GO TO @sum
  GO TO @ruling
@browse: LET z=FN c(3+i-top,19,FN k(m$(i)),1,13): LET i=i+(key=down)-(key=up): \
  LET item=i+(found AND i=0)-(found AND i>found): \
  IF item>top AND item<=top+16 THEN GO TO @select
  LET top=16*INT ((item-1)/16): LET z=FN e(4,19,white,16,13): \
    FOR i=top+1 TO top+16: IF i<=found THEN GO SUB @entry: NEXT i
  GO TO @select

# Word i's row of the list.
@entry: LET e$=l$(who,10*i-9 TO ): \
  IF m$(i)=" " THEN LET z=FN p(3+i-top,19,white,e$+(" " AND w(i)<10)+" "+STR$ w(i)): RETURN
  LET z=FN p(3+i-top,19,FN k(m$(i)),e$+"  "+m$(i)): RETURN

# -------------------------------------------------------------------- A match

@match: LET round=0: LET lang=1: DIM s(2,20): DIM g(20): DIM i$(2,3): \
  LET i$(1)="AAA": LET i$(2)="BBB"

# The players take it in turns to go first.
@round: LET round=round+1: GO SUB @language: LET g(round)=lang: \
  IF round=1 THEN GO SUB @initials
  RESTORE @dice: GO SUB @text: LET d$=t$: \
    LET a$=("OU\g\f" AND lang=2)+("N\h" AND lang=3): \
    LET l$(1)="": LET l$(2)="": DIM f(2): LET first=2-round+2*INT (round/2): \
    CLS : LET z=FN e(2,0,banner,18,18): RANDOMIZE
  LET who=first: GO SUB @prepare: GO SUB @shake: GO SUB @turn: \
    LET who=3-first: GO SUB @prepare: GO SUB @turn
  RESTORE @columns: GO SUB @heading: \
    LET who=first: GO SUB @referee: LET who=3-first: GO SUB @referee: GO TO @table

# Wipes away the other player's words, and shows the points in their place.
@prepare: LET dial=banner: LET secs=150: \
  FOR y=3 TO 15 STEP 4: LET z=FN d(y,1,ivory,"? ? ? ? "): NEXT y: \
  LET z=FN e(0,0,dial,2,32)+FN b(0,1,dial,i$(who))+FN b(0,25,dial,"150") \
    +FN e(20,0,white,4,32): \
  RESTORE @roundno: GO SUB @text: LET z=FN t(0,12,dial,t$+" "+STR$ round): \
  RESTORE @values: GO SUB @heading: FOR i=4 TO 10: \
  LET z=FN t(2*i-3,20,white,(" " AND i<10)+STR$ i+"      "+(" " AND i<8)+STR$ v(i)): \
  NEXT i: LET z=FN c(5,28,yellow,14,2): RETURN
@heading: GO SUB @text: LET z=FN e(2,19,white,18,13)+FN p(3,19,cyan,t$): RETURN

@turn: RESTORE @ready: GO SUB @text: LET t$=i$(who, TO 3-(i$(who,3)=" "))+t$: \
  LET z=FN t(20,16-INT (LEN t$/2),yellow,t$): LET row=22: LET hue=cyan: \
  RESTORE @rule: IF who=first THEN RESTORE @away
  GO SUB @say: RESTORE @begin: LET hue=white: GO SUB @say: GO SUB @confirm
  RESTORE @words: GO SUB @heading: GO SUB @hint: \
    RESTORE @buttons: LET hue=white: GO SUB @say: LET z=FN e(20,0,white,2,32): \
    LET found=0: LET quits=0: LET calm=0: LET cx=0: LET cy=0: \
    FOR y=0 TO 3: LET z=FN d(3+4*y,1,ivory,s$(8*y+1 TO 8*y+8)): NEXT y: \
    LET z=FN m(second): GO SUB @afresh
# The words go at once. Presses during the bell are dropped, so that a player
# who is still hammering away does not start the other's clock.
  LET f(who)=found: \
    LET z=FN m(0)+FN e(2,19,white,18,13)+FN e(20,0,white,4,32)+FN h("",16): \
    RESTORE @over: GO SUB @text: LET z=FN b(20,16-LEN t$,red,t$) \
      +FN s(70,200)+FN s(88,160)+FN s(105,135)+FN s(140,250)+USR forget: RETURN

# ------------------------------------------------------------ The other screens

@language: CLS : LET z=FN e(0,0,banner,2,32)+FN b(0,10,banner,"BOGGLE") \
    +FN p(3,3,cyan,"Language  Sprache   Idioma")+FN c(5,3,banner,16,26) \
    +FN p(23,3,white,"\k + FIRE/ENTER      E D S"): \
  RESTORE @names: FOR y=7 TO 17 STEP 5: READ t$: LET z=FN b(y,13,banner,t$): NEXT y
# The flags of England, Germany and Spain.
  LET z=FN c(6,5,120,3,5)+FN c(7,5,80,1,5)+FN c(6,7,80,3,1) \
    +FN c(11,5,0,1,5)+FN c(12,5,80,1,5)+FN c(13,5,112,1,5) \
    +FN c(16,5,80,3,5)+FN c(17,5,112,1,5)
@offer: LET z=FN c(6,12,banner,14,16)+FN c(5*lang+1,12,chosen,4,16)
  LET key=USR wait: LET i=FN f("EDS",CHR$ key): IF i THEN LET lang=i: GO TO @blip
  IF key=fire OR key=enter THEN GO TO @blip
  LET lang=lang+(key=down)-(key=up): LET lang=lang+(3 AND lang=0)-(3 AND lang=4): \
    GO TO @offer
@names: DATA "ENGLISH","DEUTSCH","ESPA\hOL"

# Up and down turn a die through A to Z and a blank, and fire goes on to the
# next; or the letters are typed.
@initials: RESTORE @who: GO SUB @page: RESTORE @turning: LET hue=cyan: \
  LET row=22: GO SUB @say: RESTORE @goon: LET hue=white: GO SUB @say: \
  FOR p=1 TO 2: RESTORE @player: GO SUB @text: LET x=1: LET y=9*p-3: \
  LET z=FN t(y+1,3,yellow,t$+" "+STR$ p)
@name: FOR i=1 TO 3: LET z=FN d(y,11+5*i,120-(16 AND i=x),i$(p,i)+" "): NEXT i
@spin: LET key=USR wait: IF (key=up OR key=down) AND x<4 THEN \
    LET n=CODE i$(p,x): LET n=n+(32 AND n=32)+(key=up)-(key=down): \
    LET i$(p,x)=CHR$ (n+(27 AND n=63)-(32 AND n=64)-(59 AND n=91)): \
    LET z=FN d(y,11+5*x,104,i$(p,x)+" "): GO TO @spin
  IF key=fire AND x<3 THEN LET key=right
  IF (key=fire OR key=enter) AND i$(p)<>"   " THEN \
    LET z=FN c(y,16,112,4,4)+FN c(y,21,112,4,4)+FN c(y,26,112,4,4): \
    GO SUB @blip: NEXT p: RETURN
  IF key>=space AND x<4 THEN LET i$(p,x TO )=CHR$ key: LET x=x+1
  IF key=rubout AND x>1 THEN LET x=x-1: LET i$(p,x TO )=""
  LET x=x+(key=right AND x<3)-(key=left AND x>1): GO TO @name

# The last twelve rounds, and the totals of all.
@table: RESTORE @standing: GO SUB @page: DIM t(2): LET y=6: \
  LET z=FN b(3,17,yellow,i$(1))+FN b(3,25,yellow,i$(2)): \
  RESTORE @roundno: GO SUB @text: LET z=FN t(3,1,cyan,t$)
  FOR r=1 TO round: LET t(1)=t(1)+s(1,r): LET t(2)=t(2)+s(2,r): \
    IF r>round-12 THEN RESTORE @names: FOR i=1 TO g(r): READ t$: NEXT i: \
    LET z=FN p(y,1,white,FN n$(r,2)+"  "+t$) \
      +FN p(y,19,white-(3 AND s(1,r)>s(2,r)),FN n$(s(1,r),4)) \
      +FN p(y,27,white-(3 AND s(2,r)>s(1,r)),FN n$(s(2,r),4)): LET y=y+1
  NEXT r: RESTORE @total: GO SUB @text: LET y=y+1: \
    LET z=FN e(y,0,banner,2,32)+FN t(y,1,banner,t$) \
      +FN b(y,15,banner,FN n$(t(1),4))+FN b(y,23,banner,FN n$(t(2),4))
  LET more=round<20: RESTORE @finish: GO SUB @text: \
    LET z=FN t(22,24-INT (LEN t$/2),white,t$): \
    IF more THEN RESTORE @another: GO SUB @text: LET z=FN t(22,8-INT (LEN t$/2),white,t$)
@either: LET z=FN c(22,16*more,white,2,16)+FN c(22,16-16*more,chosen,2,16): \
  LET key=USR wait: IF key>=left AND key<=up AND round<20 THEN LET more=NOT more
  IF key<>fire AND key<>enter THEN GO TO @either
  GO SUB @blip: IF more THEN GO TO @round

  RESTORE @end: GO SUB @page: LET who=1+(t(2)>t(1)): LET f$=i$(who): \
    RESTORE @wins: IF t(1)=t(2) THEN LET f$="===": RESTORE @drawn
  GO SUB @text: LET u$=STR$ t(who)+":"+STR$ t(3-who): \
    LET z=FN b(12,16-LEN t$,white,t$)+FN b(16,16-LEN u$,yellow,u$): \
    RESTORE @replay: LET hue=white: LET row=23: GO SUB @say: \
    FOR i=1 TO 3: LET z=FN d(6,4+5*i,112,f$(i)+" ")+FN s(162-22*i,60+10*i): NEXT i: \
    LET z=FN s(70,250): GO SUB @confirm

# The dice land one by one; then a path through them spells the name, which
# rises to the top. Any key cuts it short.
@title: CLS : LET z=FN p(6,19,yellow,"Allan Turoff") \
    +FN p(7,19,white,"invented it.")+FN p(9,19,cyan,"This edition") \
    +FN p(10,19,cyan,"follows an")+FN p(11,19,cyan,"unsigned")+FN p(12,19,cyan,"TS2068 tape.") \
    +FN t(22,5,white,"Press FIRE or any key"): \
  RESTORE @names: FOR i=1 TO 3: READ t$: LET z=FN t(13+2*i,19,green,t$): NEXT i
  LET f$="TBWSIORDGGNAULEY": LET z=FN m(11000): FOR y=0 TO 3: FOR x=0 TO 3: \
    LET z=FN d(5+4*y,1+4*x,120,f$(4*y+x+1)+" ")+FN s(200-9*(4*y+x),4): \
    IF USR wait=tick THEN NEXT x: NEXT y: GO TO @parade
  GO TO @leave
@parade: LET z=FN m(5000): LET hue=0
@lap: RESTORE @path: FOR i=0 TO 5: READ y,x,n: LET a=80+8*(i+hue-5*INT ((i+hue)/5)): \
  LET z=FN c(5+4*y,1+4*x,112,4,4)+FN d(0,4+4*i,a,"BOGGLE"(i+1)+" "): \
  IF hue=0 THEN LET z=FN s(n,40)
  IF USR wait=tick THEN NEXT i: FOR i=1 TO 12: IF USR wait=tick THEN NEXT i: \
    LET hue=hue+1: LET z=FN c(5,1,120,16,16): GO TO @lap
@leave: LET z=FN m(0): GO SUB @blip: GO TO @match
@path: DATA 0,1,140, 1,1,125, 2,0,111, 2,1,105, 3,1,93, 3,2,70

# ------------------------------------------------- English, German and Spanish

#  \a a-umlaut   \b o-umlaut   \c u-umlaut   \d a-acute    \e u-acute
#  \f O-umlaut   \g U-umlaut   \h N-tilde    \i inverted ! \j inverted ?
#  \k up and down              \l left and right

# Six faces to a die. q is Qu, c is Ch, l is LL and r is RR.
@dice: DATA \
  "BTLAYI"+"SHROMA"+"CASLER"+"CDPAME"+"VGTINE"+"GUYKEL"+"OqABMJ"+"TLSEPU"+ \
  "GLRUWI"+"EHYEFI"+"UTODKN"+"ORIXFB"+"DANVEZ"+"ACIATO"+"INEHPS"+"NWDOSE", \
  "BTLANI"+"EHR\fMA"+"CASLER"+"COPAME"+"VGTINE"+"GURKEL"+"OqABMJ"+"TLSEPU"+ \
  "GLR\gWI"+"EHYEFI"+"UTODKN"+"ORIXFB"+"DANVEZ"+"ACIATO"+"INEHPS"+"NWDOSE", \
  "BTLAYI"+"SHROMA"+"CASLOR"+"CDPAMO"+"VGTINE"+"GUAcEL"+"OqABMJ"+"TLSEPU"+ \
  "GLRU\hI"+"EHrEFI"+"UTODcN"+"ORIXFB"+"DANVEZ"+"ACIATO"+"INEHPS"+"NlDOSE"

@who: DATA "INITIALS","INITIALEN","INICIALES"
@player: DATA "Player","Spieler","Jugador"
@turning: DATA "Type, or turn the dice with \k","Tippen, oder mit \k drehen","Escribe, o gira los dados con \k"
@goon: DATA "FIRE: next   START/ENTER: done","FEUER:weiter  START/ENTER:fertig","FUEGO: sigue  START/ENTER: listo"
@roundno: DATA "Round","Runde","Ronda"
@values: DATA "Length Points","L\ange  Punkte","Letras Puntos"
@ready: DATA ", it's your turn",", du bist dran",", te toca"
@away: DATA "The other player looks away","Der andere Spieler schaut weg","El otro jugador no debe mirar"
@rule: DATA "Same dice, and the same time","Gleiche W\crfel, gleiche Zeit","Mismos dados y mismo tiempo"
@begin: DATA "FIRE or ENTER starts the clock","FEUER oder ENTER startet die Uhr","FUEGO o ENTER inicia el reloj"
@words: DATA "Your words","Deine W\brter","Tus palabras"
@how: DATA "Type a word, or walk the dice","Tippen oder laufen  O+SPACE = \f","Escribe o camina   N+SPACE = \h"
@buttons: DATA "FIRE: die   START/ENTER: word","FEUER: W\crfel  START/ENTER: Wort","FUEGO: dado START/ENTER: palabra"
@apart: DATA "The dice must touch","Die W\crfel m\cssen sich ber\chren","Los dados deben tocarse"
@length: DATA "Words have 4 to 10 letters","Nur 4 bis 10 Buchstaben","Solo de 4 a 10 letras"
@absent: DATA "That is not on the board","Das steht nicht auf dem Brett","No est\d en el tablero"
@again: DATA "You have that one already","Das hast du schon","Ya tienes esa palabra"
@full: DATA "Your list is full","Deine Liste ist voll","Tu lista est\d llena"
@twice: DATA "Twice more ends your turn","Noch zweimal beendet den Zug","Dos veces m\ds y acaba tu turno"
@once: DATA "Once more ends your turn","Noch einmal beendet den Zug","Una vez m\ds y acaba tu turno"
@hurry: DATA "30 seconds left!","Noch 30 Sekunden!","\iQuedan 30 segundos!"
@over: DATA "TIME IS UP!","ZEIT IST UM!","\iTIEMPO!"
@columns: DATA "Word   Points","Wort   Punkte","Palabra Ptos."
@judge: DATA "The referee checks","Der Schiri pr\cft","Revisa el \drbitro"
@verdicts: DATA "\l penalty   START/ENTER: done","\l Abzug   START/ENTER: fertig","\l castigo   START/ENTER: listo"
@strike: DATA "\k choose   FIRE: strike out","\k w\ahlen   FEUER: streichen","\k elige   FUEGO: tachar"
@restore: DATA "Struck out. FIRE allows it","Gestrichen. FEUER erlaubt es","Tachada. FUEGO la admite"
@shared: DATA "Both found it: no points","Beide haben es: keine Punkte","Palabra en com\en: sin puntos"
@nothing: DATA "No words this time","Diesmal keine W\brter","Esta vez no hay palabras"
@standing: DATA "SCORES","SPIELSTAND","MARCADOR"
@total: DATA "Total","Summe","Total"
@another: DATA "Next round","N\achste Runde","Otra ronda"
@finish: DATA "End the match","Spiel beenden","Terminar"
@end: DATA "END OF MATCH","SPIELENDE","FIN DEL JUEGO"
@wins: DATA "WINS!","GEWINNT!","\iGANA!"
@drawn: DATA "A DRAW!","UNENTSCHIEDEN!","\iEMPATE!"
@replay: DATA "FIRE or ENTER: a new match","FEUER oder ENTER: neues Spiel","\jOtra partida? FUEGO o ENTER"

# -------------------------------------------------------------------- Start-up

# BASIC looks for a variable in the order they were made, so the busiest are
# made first. Among them is what USR wait can return, besides the capitals.
@constants: LET key=0: LET cx=0: LET cy=0: LET size=0: LET steps=0: \
  LET y=0: LET x=0: LET n=0: LET die=0: DIM w$(15): DIM p$(15): DIM b$(32)
  LET wait=61473: LET tick=1: LET enter=13: LET fire=14: LET space=32: \
    LET left=8: LET right=9: LET down=10: LET up=11: LET rubout=12: LET quits=0
  LET yellow=70: LET white=71: LET cyan=69: LET banner=79: LET ivory=121: \
    LET row=0: LET hue=0: LET lang=1: LET secs=0: LET dial=0: LET calm=0
  DIM d$(96): DIM s$(32): DIM e$(10): LET found=0: LET who=1: LET item=0: \
    LET top=0: DIM v(10): DIM w(99): DIM m$(99): DIM l$(2,990)
  LET green=68: LET magenta=67: LET red=66: LET alarm=87: LET chosen=112: \
    LET forget=61476
  RESTORE @points: READ v(4),v(5),v(6),v(7),v(8),v(9),v(10)
@points: DATA 1,2,3,5,11,20,40
# Starting the machine code tells which television this computer was made for.
  LET second=INT (.5+65536/(60.11-(10.06 AND USR 61479=50))): GO TO @title

# ---------------------------------------------------------------- Machine code
#
# The lines marked #| are the source, in pasmo's syntax but with " : " between
# instructions. The loader is POKEd from DATA, and reads the rest as hexadecimal
# from the REM lines that follow its call.
#
#| ERR_NR  equ 23610
#| DEFADD  equ 23563           ; the arguments of the FN being worked out
#| CHARS   equ 23606
#| BORDCR  equ 23624
#| NXTLIN  equ 23637
#| UDG     equ 23675
#| ROMFONT equ $3D00
#| FONT    equ $F800           ; the bold font, from code 32 up to the UDGs
#| QUEUE   equ $FC00           ; a ring of 256 events
#| VECTORS equ $FD00
#|
#|         org 61396
#|         ld de,(NXTLIN) : dec de : ld hl,entries : ld c,%01010101
#| newline inc de : inc de : inc de : inc de : inc de
#|         ld a,(de) : cp 234 : ret nz                  ; not a REM: done
#| digit   inc de : ld a,(de) : cp 13 : jr z,newline
#|         sub '0' : jr c,digit
#|         cp 10 : jr c,nibble : sub 7
#| nibble  rld : rrc c : jr c,digit                     ; two digits to a byte
#|         inc hl : jr digit
@loader: DATA 237,91,85,92,27,33,0,240,14,85,19,19,19,19,19,26,254,234,192, \
  19,26,254,13,40,241,214,48,56,246,254,10,56,2,214,7,237,111,203,9,56,234,35,24,231
#|
#| entries jp light : jp big : jp erase : jp tone : jp trace : jp find : jp plain
#|         jp dice : jp colour : jp tall : jp tempo : jp wait : jp forget : jp install
#|
#| ; Makes the font and takes over the interrupt. Returns 50 or 60, by counting
#| ; how long a frame is.
#| install ld hl,ROMFONT : ld de,FONT : ld bc,96*8 : call bolden
#|         ld hl,accents : ld de,FONT+(144-32)*8 : ld (UDG),de : ld bc,12*8 : call bolden
#|         ld hl,redrawn : ld de,FONT+('m'-32)*8 : ld c,8 : ldir
#|         ld de,FONT+('w'-32)*8 : ld c,8 : ldir
#|         ld de,FONT+('Q'-32)*8 : ld c,8 : ldir
#|         ld hl,FONT-256 : ld (CHARS),hl
#|         ld hl,VECTORS : ld de,VECTORS+1 : ld bc,256 : ld (hl),$FE : ldir
#|         ld a,$C3 : ld ($FEFE),a : ld hl,frame : ld ($FEFF),hl
#|         ld a,VECTORS/256 : ld i,a : im 2
#|         ld hl,frames : halt : ld a,(hl)
#| measure inc bc : cp (hl) : jr z,measure              ; about 2270 or 2720 turns
#| halve   ld a,b : cp 3328/256 : jr c,decide           ; more on a doubled CPU
#|         srl b : rr c : jr halve
#| decide  ld hl,-2500 : add hl,bc : ld bc,60 : ret nc : ld c,50 : ret
#|
#| ; Thickens each stroke to the right, unless that would close a gap.
#| bolden  ld a,(hl) : add a,a : cpl : ld (de),a
#|         ld a,(hl) : srl a : ex de,hl : and (hl) : ex de,hl : or (hl) : ld (de),a
#|         inc de : cpi : jp pe,bolden : ret
#| redrawn db $00,$00,$FC,$D6,$D6,$D6,$D6,$00           ; m, w and Q have no room for it
#|         db $00,$00,$C6,$D6,$D6,$FE,$6C,$00
#|         db $00,$3E,$63,$63,$63,$6F,$3E,$07
#|
#| ; Every frame: queue the metronome's tick and each new key. The ROM keeps one
#| ; key only, and takes two quick taps for one.
#| frame   push af : push bc : push de : push hl
#|         ld a,(ERR_NR) : inc a : jr z,running : im 1  ; BASIC has stopped: let go
#| running ld hl,frames : inc (hl)
#|         ld hl,(phase) : ld de,(rate) : add hl,de : ld (phase),hl
#|         ld a,1 : call c,post
#|         ld hl,held : ld de,keys : ld bc,$FEFE
#|         in a,(c) : rra : jr c,keyrow : ld de,shifted
#| keyrow  in a,(c) : cpl : and 31 : push bc : push de
#|         ld b,(hl) : ld (hl),a : ld c,a               ; B down before, C down now
#| onekey  ld a,c : or a : jr z,rowdone
#|         ld a,(de) : inc de : srl b : jr c,wasdown
#|         srl c : call c,press : jr onekey
#| wasdown srl c : call c,hold : jr onekey
#| rowdone pop de : pop bc : inc de : inc de : inc de : inc de : inc de
#|         inc hl : rlc b : jr c,keyrow
#|         pop hl : pop de : pop bc : pop af : jp $38
#|
#| ; The directions and DELETE repeat, but never faster than BASIC takes them.
#| hold    push hl : ld hl,latest : cp (hl) : jr nz,posted
#|         cp 8 : jr c,posted : cp 13 : jr nc,posted
#|         inc hl : dec (hl) : jr nz,posted : ld (hl),7
#|         ld hl,(head) : ld a,h : cp l : jr nz,posted
#|         ld a,(latest) : jr append
#| press   or a : ret z
#|         push hl : ld l,a : ld h,22 : ld (latest),hl : pop hl
#| post    push hl
#| append  ld hl,head : inc (hl) : ld l,(hl) : ld h,QUEUE/256 : ld (hl),a
#| posted  pop hl : ret
#|
#| idle    halt
#| wait    im 2 : ld hl,(head) : ld a,h : cp l : jr z,idle
#|         inc a : ld (tail),a : ld l,a : ld h,QUEUE/256 : ld c,(hl) : ld b,0 : ret
#| forget  ld a,(head) : ld (tail),a : ret
#| tempo   ld ix,(DEFADD) : ld l,(ix+4) : ld h,(ix+5) : ld (rate),hl
#|         ld hl,0 : ld (phase),hl : ret
#|
#| ; Both joysticks' keys and the cursor keys give the same four directions.
#| keys    db 0,"ZXCV", "ASDFG", "QWERT", 8,9,10,11,14
#|         db 14,11,10,9,8, "POIUY", 13,"LKJH", " ",0,"MNB"
#| shifted db 0,"ZXCV", "ASDFG", "QWERT", 0,0,0,0,8
#|         db 12,0,9,11,10, "POIUY", 13,"LKJH", " ",0,"MNB"
#| held    ds 8,31
#| latest  db 0,0              ; the last key, and the frames until it repeats
#| head    db 0
#| tail    db 0
#| frames  db 0
#| phase   dw 0
#| rate    dw 0
#|
#| ; FN s(period,cycles). BEEP would stop the interrupt, and so the clock and keys.
#| tone    ld ix,(DEFADD) : ld c,(ix+12)
#|         ld a,(BORDCR) : rra : rra : rra : and 7 : or 8
#| cycle   call swing : call swing : dec c : jr nz,cycle : ret
#| swing   xor 16 : out (254),a : ld b,(ix+4)
#| linger  push hl : pop hl : djnz linger : ret
#|
#| ; FN f(list,entry): which of the list's entries, all of one length, is this one.
#| find    ld ix,(DEFADD) : ld l,(ix+4) : ld h,(ix+5) : ld c,0
#| another ld e,(ix+4) : ld d,(ix+5) : push hl : or a : sbc hl,de
#|         ld e,(ix+6) : ld d,(ix+7) : sbc hl,de : pop hl : jr nc,missing
#|         inc c : push hl : ld e,(ix+13) : ld d,(ix+14) : ld b,(ix+15)
#| compare ld a,(de) : cp (hl) : jr nz,differs : inc de : inc hl : djnz compare
#|         pop hl : ret
#| differs pop hl : ld e,(ix+15) : ld d,0 : add hl,de : jr another
#| missing ld bc,0 : ret
#|
#| ; FN w(board,word,path): a search in depth. A space ends the word.
#| trace   ld ix,(DEFADD) : ld e,(ix+13) : ld d,(ix+14)
#|         ld l,(ix+22) : ld h,(ix+23) : ld b,0
#|         call extend : jr nc,missing : ld c,b : ld b,0 : ret
#| ; DE is the letters left, HL the path's end and B its length. Carry if found.
#| extend  ld a,(de) : cp ' ' : scf : ret z : ld c,15
#| attempt push de : push hl : push bc
#|         push hl : call spells : pop hl : jr nz,retreat
#|         push hl : call follows : pop hl : jr nc,retreat
#|         pop bc : push bc : ld (hl),c : inc hl : inc b
#|         call extend : jr nc,retreat : pop hl : pop hl : pop hl : ret
#| retreat pop bc : pop hl : pop de : dec c : jp p,attempt : or a : ret
#| ; Zero if die C has the next letter or two, which DE then passes.
#| spells  ld a,c : add a,a : add a,(ix+4) : ld l,a : ld a,0 : adc a,(ix+5) : ld h,a
#|         ld a,(de) : cp (hl) : ret nz : inc de : inc hl
#|         ld a,(hl) : cp ' ' : ret z
#|         ld a,(de) : inc de : cp (hl) : ret
#| ; Carry if die C starts the path, or is unused and touches its last die.
#| follows ld a,b : or a : scf : ret z
#|         push hl : ld a,c
#| unused  dec hl : cp (hl) : jr z,used : djnz unused
#|         pop hl : dec hl
#|         ld a,(hl) : and 3 : ld b,a : ld a,c : and 3 : sub b : inc a : cp 3 : ret nc
#|         ld a,(hl) : and 12 : ld b,a : ld a,c : and 12 : sub b : add a,4 : cp 9 : ret
#| used    pop hl : ret
#|
#| ; FN h(path,die): dice are white, yellow in the path, and lose their red
#| ; (to cyan and green) under the cursor.
#| light   ld ix,(DEFADD) : ld a,15
#| shade   push af : ld e,121
#|         ld l,(ix+4) : ld h,(ix+5) : ld b,(ix+6) : inc b : jr look
#| inpath  cp (hl) : inc hl : jr nz,look : res 3,e
#| look    djnz inpath
#|         cp (ix+13) : jr nz,locate : res 4,e
#| locate  ld c,a : and 12 : add a,3 : ld b,a
#|         ld a,c : and 3 : add a,a : add a,a : inc a : ld c,a
#|         ld a,e : ld de,$0404 : call paint
#|         pop af : dec a : jp p,shade : ret
#|
#| ; FN e and FN c(row,column,colours,height,width).
#| erase   call place : ld a,(ix+28) : add a,a : add a,a : add a,a : ld c,a
#| wipe    ld b,(ix+36) : ld e,l : xor a
#| blank   ld (hl),a : inc l : djnz blank
#|         ld l,e : call below : dec c : jr nz,wipe
#| colour  ld ix,(DEFADD) : ld d,(ix+28) : ld e,(ix+36)
#| tint    ld b,(ix+4) : ld c,(ix+12) : ld a,(ix+20)
#| ; Colours A over D rows of E cells, from row B and column C.
#| paint   ld l,b : ld h,0 : add hl,hl : add hl,hl : add hl,hl : add hl,hl : add hl,hl
#|         ld b,$58 : add hl,bc
#| stripe  push hl : ld b,e
#| daub    ld (hl),a : inc hl : djnz daub
#|         pop hl : ld c,32 : add hl,bc : dec d : jr nz,stripe : ret
#|
#| ; HL becomes the screen address of the FN's row and column; or of the next line.
#| place   ld ix,(DEFADD) : ld a,(ix+4) : and 24 : or 64 : ld h,a
#|         ld a,(ix+4) : rrca : rrca : rrca : and 224 : or (ix+12) : ld l,a : ret
#| below   inc h : ld a,h : and 7 : ret nz
#|         ld a,l : add a,32 : ld l,a : ret c
#|         ld a,h : sub 8 : ld h,a : ret
#|
#| ; FN d, FN p, FN t and FN b(row,column,colours,text). BC is a character's size.
#| dice    ld hl,die1 : ld bc,$0404 : jr write
#| plain   ld hl,plain1 : ld bc,$0101 : jr write
#| tall    ld hl,tall1 : ld bc,$0201 : jr write
#| big     ld hl,big1 : ld bc,$0202
#| write   ld (style+1),hl : call place : ld a,(ix+30) : or a : ret z
#|         push bc : push hl : ld b,a : ld e,(ix+28) : ld d,(ix+29)
#| onechar push bc : push de : push hl : ld a,(de)
#| style   call 0
#|         pop hl : pop de : pop bc : inc de
#|         bit 2,c : jr z,advance : inc de : dec b      ; a die takes two characters
#| advance ld a,l : add a,c : ld l,a : djnz onechar
#|         pop de : sub e : pop de : ld e,a : jp tint
#|
#| ; Each of these draws character A at HL.
#| plain1  call bold
#| single  ld a,(de) : inc de : ld (hl),a : inc h : djnz single : ret
#| tall1   call bold
#| double  ld a,(de) : inc de : ld (hl),a : inc h : ld (hl),a : call below : djnz double : ret
#| bold    ld bc,FONT-256
#| glyph   ex de,hl : ld l,a : ld h,0 : add hl,hl : add hl,hl : add hl,hl : add hl,bc
#|         ex de,hl : ld b,8 : ret
#| big1    ld bc,ROMFONT-256 : cp 144 : jr c,enlarge : ld bc,accents-144*8
#| enlarge call glyph : push hl : ex de,hl : ld de,shape+1 : ld bc,8 : ldir
#|         pop hl : ld de,shape+1 : ld b,8
#| twice   push bc : ld a,(de) : ld c,a
#|         dec de : ld a,(de) : call smooth
#|         inc de : inc de : ld a,(de) : call smooth
#|         pop bc : djnz twice : ret
#| ; Row C at double width. As in teletext, half a dot fills each corner where it
#| ; meets the neighbouring row A on a slant. Then the strokes are thickened.
#| smooth  push de : push hl : ld b,a : cpl : and c : ld h,a
#|         srl a : and b : or c : ld d,a
#|         ld a,h : add a,a : and b : or c : ld e,a : ld b,8
#| weave   rl d : adc hl,hl : rl e : adc hl,hl : djnz weave
#|         ld d,h : ld e,l : add hl,hl : ld a,h : or d : ld d,a : ld a,l : or e
#|         pop hl : ld (hl),d : inc l : ld (hl),a : dec l : pop de : jp below
#| shape   ds 10
#|
#| ; A die's face is one big letter and a space, or two tall letters.
#| die1    push hl : push de : ld de,outline
#| band    ld a,(de) : or a : jr z,face : ld b,a : inc de
#| slice   push de : push hl : ex de,hl : ld c,255 : ldi : ldi : dec hl : ldi : ldi
#|         pop hl : pop de : call below : djnz slice
#|         inc de : inc de : inc de : jr band
#| face    pop de : pop hl : inc l : ld a,h : add a,6 : ld h,a
#|         ld a,(de) : ld c,a : inc de : ld a,(de) : cp ' ' : jr nz,digraph
#|         ld a,c : jp big1
#| digraph push bc : push hl : inc l : call tall1 : pop hl : pop bc : ld a,c : jp tall1
#| ; So many lines of a left, a middle and a right byte.
#| outline db 1,$FF,$FF,$FF, 1,$F0,$00,$0F, 2,$C0,$00,$03, 21,$80,$00,$01
#|         db 1,$C0,$00,$03, 1,$A0,$00,$05, 1,$D5,$55,$57, 1,$AA,$AA,$AB
#|         db 1,$D5,$55,$57, 1,$FA,$AA,$AF, 1,$FF,$FF,$FF, 0
#|
#| accents db $28,$00,$38,$04,$3C,$44,$3C,$00           ; a  a-umlaut
#|         db $28,$00,$38,$44,$44,$44,$38,$00           ; b  o-umlaut
#|         db $44,$00,$44,$44,$44,$44,$38,$00           ; c  u-umlaut
#|         db $08,$10,$38,$04,$3C,$44,$3C,$00           ; d  a-acute
#|         db $08,$10,$44,$44,$44,$44,$38,$00           ; e  u-acute
#|         db $42,$00,$3C,$42,$42,$42,$3C,$00           ; f  O-umlaut
#|         db $24,$00,$42,$42,$42,$42,$3C,$00           ; g  U-umlaut
#|         db $3C,$00,$62,$52,$4A,$46,$42,$00           ; h  N-tilde
#|         db $00,$10,$00,$10,$10,$10,$10,$00           ; i  inverted !
#|         db $00,$10,$00,$10,$20,$42,$3C,$00           ; j  inverted ?
#|         db $10,$38,$7C,$10,$10,$7C,$38,$10           ; k  up and down
#|         db $00,$24,$42,$FF,$42,$24,$00,$00           ; l  left and right
@start: LET z=USR 61396
REM C3EFF2C3B3F3C32DF3C3F9F1C363F2C320F2C3A3F3C39BF3C347F3C3ABF3C384F1C369F1C37D
REM F1C32AF021003D1100F8010003CDA1F021E8F41180FBED537B5C016000CDA1F021B4F01168FA
REM 0E08EDB011B8FA0E08EDB01188F90E08EDB02100F722365C2100FD1101FD01000136FEEDB03E
REM C332FEFE21CCF022FFFE3EFDED47ED5E21F4F1767E03BE28FC78FE0D3806CB38CB1918F5213C
REM F609013C00D00E32C97E872F127ECB3FEBA6EBB61213EDA1EAA1F0C90000FCD6D6D6D6000000
REM C6D6D6FE6C00003E6363636F3E07F5C5D5E53A3A5C3C2802ED5621F4F1342AF5F1ED5BF7F119
REM 22F5F13E01DC5DF121E8F11198F101FEFEED781F380311C0F1ED782FE61FC5D546774F79B728
REM 141A13CB383807CB39DC53F118EFCB39DC32F118E8D1C1131313131323CB0038D2E1D1C1F1C3
REM 3800E521F0F1BE202DFE083829FE0D30252335202136072AF2F17CBD20183AF0F1180BB7C8E5
REM 6F261622F0F1E1E521F2F1346E26FC77E1C976ED5E2AF2F17CBD28F63C32F3F16F26FC4E0600
REM C93AF2F132F3F1C9DD2A0B5CDD6E04DD660522F7F121000022F5F1C9005A5843564153444647
REM 515745525408090A0B0E0E0B0A0908504F4955590D4C4B4A4820004D4E42005A584356415344
REM 4647515745525400000000080C00090B0A504F4955590D4C4B4A4820004D4E421F1F1F1F1F1F
REM 1F1F000000000000000000DD2A0B5CDD4E0C3A485C1F1F1FE607F608CD14F2CD14F20D20F7C9
REM EE10D3FEDD4604E5E110FCC9DD2A0B5CDD6E04DD66050E00DD5E04DD5605E5B7ED52DD5E06DD
REM 5607ED52E1301E0CE5DD5E0DDD560EDD460F1ABE2006132310F8E1C9E1DD5E0F16001918CD01
REM 0000C9DD2A0B5CDD5E0DDD560EDD6E16DD66170600CD7EF230E5480600C91AFE2037C80E0FD5
REM E5C5E5CDADF2E12015E5CDC6F2E1300EC1C5712304CD7EF23004E1E1E1C9C1E1D10DF285F2B7
REM C97987DD86046F3E00DD8E05671ABEC013237EFE20C81A13BEC978B737C8E5792BBE281D10FA
REM E12B7EE6034779E603903CFE03D07EE60C4779E60C90C604FE09C9E1C9DD2A0B5C3E0FF51E79
REM DD6E04DD6605DD4606041806BE232002CB9B10F8DDBE0D2002CBA34FE60CC6034779E6038787
REM 3C4F7B110404CD5AF3F13DF2F5F2C9CD73F3DD7E1C8787874FDD46245DAF772C10FC6BCD8CF3
REM 0D20F0DD2A0B5CDD561CDD5E24DD4604DD4E0CDD7E146826002929292929065809E543772310
REM FCE10E20091520F3C9DD2A0B5CDD7E04E618F64067DD7E040F0F0FE6E0DDB60C6FC9247CE607
REM C07DC6206FD87CD60867C92177F4010404181621EAF3010101180E21F4F301010218062111F4
REM 01020222D2F3CD73F3DD7E1EB7C8C5E547DD5E1CDD561DC5D5E51ACD0000E1D1C113CB512802
REM 13057D816F10EAD193D15FC351F3CD02F41A13772410FAC9CD02F41A13772477CD8CF310F6C9
REM 0100F7EB6F260029292909EB0608C901003CFE9038030168F0CD05F4E5EB116EF4010800EDB0
REM E1116EF40608C51A4F1B1ACD40F413131ACD40F4C110EFC9D5E5472FA167CB3FA0B1577C87A0
REM B15F0608CB12ED6ACB13ED6A10F6545D297CB2577DB3E1722C772DD1C38CF300000000000000
REM 000000E5D511BBF41AB7281C4713D5E5EB0EFFEDA0EDA02BEDA0EDA0E1D1CD8CF310EB131313
REM 18E0D1E12C7CC606671A4F131AFE20200479C311F4C5E52CCDF4F3E1C179C3F4F301FFFFFF01
REM F0000F02C000031580000101C0000301A0000501D5555701AAAAAB01D5555701FAAAAF01FFFF
REM FF00280038043C443C0028003844444438004400444444443800081038043C443C0008104444
REM 4444380042003C4242423C002400424242423C003C0062524A46420000100010101010000010
REM 001020423C0010387C10107C3810002442FF42240000
GO TO @constants
