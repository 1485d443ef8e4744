# CUBE-IT, for the TS2068.
#
# Ralph Hammer's word search (Time Designs Magazine, March/April 1987) for any
# number of players with pencil and paper.
#
# BASIC searches from the first line at every jump, so the clock comes first
# and the start-up comes last.
#
#   g$  the 36 letters of the grid       b$  the bag that they are drawn from
#   h$  the keys of the present menu     z   takes results that nobody wants

# The machine code at the end, by name. Most take a row, a column and colours.
#   FN b  big text                       FN c  colour a box of height and width
#   FN d  draw a row of cubes            FN e  erase a box
#   FN t  tall text                      FN l  tall text to go beside a cube
#   FN m  set the metronome, in 65536ths of a tick a frame
# FN r is a random number from 1 to n. Each RND is just 75 times the one before,
# which would tie a letter to its neighbour, so every other one is thrown away.
DEF FN b(y,x,a,t$)=USR 61440: DEF FN r(n)=1+INT (n*(0*RND+RND)): \
  DEF FN c(y,x,a,h,w)=USR 61443: DEF FN d(y,x,a,t$)=USR 61446: \
  DEF FN e(y,x,a,h,w)=USR 61449: DEF FN t(y,x,a,t$)=USR 61452: \
  DEF FN l(y,x,a,t$)=USR 61455: DEF FN m(n)=USR 61458

@first: BORDER 0: PAPER 0: INK 7: BRIGHT 1: CLEAR 61395: RESTORE @loader: \
  FOR i=61396 TO 61439: READ z: POKE i,z: NEXT i: GO TO @start

# ------------------------------------------------------------------- The clock

# The interrupt queues a tick every tenth of a second, so none is ever lost.
# The clicks come from the AY, as a BEEP would stop the interrupt.
@clock: LET key=USR wait: IF key<>tick THEN GO TO @touch
  LET tenths=tenths+1: IF tenths<10 THEN LET z=FN b(4,29,cyan,CHR$ (48+tenths)): GO TO @clock
  SOUND 13,0: LET tenths=0: LET units=units+1: \
    IF units=10 THEN LET units=0: LET tens=tens+1: \
    IF tens=6 THEN LET tens=0: LET minutes=minutes+1: LET z=FN b(4,21,white,CHR$ (48+minutes))
# One lamp goes out for each second.
  LET z=FN b(4,29,cyan,"0")+FN b(4,24,white,CHR$ (48+tens)+CHR$ (48+units)) \
    +FN c(8+lamp,21+spent,1,1,1): LET spent=spent+1: \
    IF spent=10 THEN LET spent=0: LET lamp=lamp+1
  IF minutes<2 THEN GO TO @clock
  RETURN

# ENTER twice within about three seconds gives up the game.
@touch: IF key<>enter THEN GO TO @clock
  IF 10*lamp+spent<=asked+3 THEN RETURN
  LET asked=10*lamp+spent: GO TO @clock

# ------------------------------------------------------------- Shared routines

# A chime of period n on channel A, dying away with the envelope.
@blip: LET n=110
@chime: SOUND 0,n;1,0;7,62;8,16;11,0;12,6;13,0: RETURN

@confirm: LET key=USR wait: IF key<enter THEN GO TO @confirm
  GO TO @blip

@page: CLS : LET z=FN e(0,0,banner,2,32)+FN b(0,16-LEN t$,banner,t$): RETURN
@footer: LET z=FN e(22,0,white,2,32): \
  PRINT #1;AT 1,16-INT (LEN t$/2); BRIGHT 1; INK 5;t$;: RETURN

# The thick border, and in it the cubes of g$.
@border: LET t$="\g\g\g\g\g\g\g\g\g\g\g\g\g\g\g\g\g\g": \
  PRINT INK 2;AT 2,0;"\a";t$;"\b";AT 21,0;"\c";t$;"\d": \
  FOR y=3 TO 20: PRINT INK 2;AT y,0;"\h";AT y,19;"\h": NEXT y: RETURN
@cubes: FOR y=1 TO 6: LET z=FN d(3*y,1,0,g$(6*y-5 TO 6*y)): NEXT y: RETURN

# Offers the items of the DATA line last RESTOREd, and gives the choice in item.
# Each is on a cube of its first letter, which is also its key.
@menu: READ items,item: LET h$="": LET top=2*(items=4)-1: \
  FOR i=1 TO items: READ t$: LET h$=h$+t$(1): LET y=top+4*i: \
  LET z=FN d(y,4,120,t$(1))+FN l(y,9,white,t$): NEXT i: \
  LET t$="\e and FIRE, or the letter": GO SUB @footer
@offer: LET y=top+4*item: LET z=FN c(y,4,112,3,3)+FN c(y,8,chosen,3,21): \
  LET key=USR wait: IF key=fire OR key=enter THEN GO TO @blip
  IF key=up OR key=down THEN LET z=FN c(y,4,120,3,3)+FN c(y,8,white,3,21): \
    LET item=item+(key=down)-(key=up): \
    LET item=item+(items AND item=0)-(items AND item>items): GO TO @offer
  FOR i=1 TO items: IF key=CODE h$(i) THEN LET item=i: GO TO @blip
  NEXT i: GO TO @offer

# --------------------------------------------------------------------- A game

@game: LET t$="CUBE-IT": GO SUB @page: GO SUB @border: \
  LET t$="Mixing the letters": GO SUB @footer: RANDOMIZE : LET i=0
  FOR y=3 TO 18 STEP 3: FOR x=1 TO 16 STEP 3: LET i=i+1: \
    LET g$(i)=b$(FN r(LEN b$)): LET z=FN d(y,x,0,g$(i)): \
    SOUND 0,250-5*i;12,3;13,0: NEXT x: NEXT y
  FOR y=8 TO 19: PRINT AT y,21; INK 4+2*(y>13)-4*(y>17);"\f\f\f\f\f\f\f\f\f\f": NEXT y
  LET minutes=0: LET tens=0: LET units=0: LET tenths=0: \
    LET lamp=0: LET spent=0: LET asked=-9: \
    LET t$="START/ENTER twice stops early": GO SUB @footer: \
    LET z=FN b(4,21,white,"0")+FN t(4,23,white,":")+FN b(4,24,white,"00") \
      +FN t(4,28,white,".")+FN b(4,29,cyan,"0")
# From here each start of the envelope is a click.
  SOUND 0,70;12,1;13,0: LET z=FN m(tenth): GO SUB @clock

# Two notes, twice, and two seconds to put the pencils down.
  LET z=FN e(22,0,banner,2,32)+FN b(22,6,banner,"TIME IS UP")+FN m(tenth): \
    FOR i=0 TO 29: IF i=0 OR i=3 OR i=6 OR i=9 THEN \
    SOUND 0,236-59*(i=3 OR i=9);7,62;12,40;13,0
@linger: IF USR wait<>tick THEN GO TO @linger
  NEXT i: LET z=FN m(0)

@after: LET t$="PENCILS DOWN!": GO SUB @page: RESTORE @choices: GO SUB @menu: \
  IF item=3 THEN GO TO @game
  IF item=4 THEN GO TO @main
  LET t$="CUBE-IT": GO SUB @page: GO SUB @border: GO SUB @cubes: \
    LET y=3: LET x=21: GO SUB @points: LET key=CODE "C" AND item=2
@review: IF key=CODE "C" THEN LET t$="Printing": GO SUB @footer: COPY
  LET t$="C: copy    FIRE or ENTER: go on": GO SUB @footer: GO SUB @confirm: \
    IF key=CODE "C" THEN GO TO @review
  GO TO @after
@choices: DATA 4,1,"Redraw for scoring","Copy to the printer","Another game","Main menu"

# The table of points, from row y and column x.
@points: PRINT INK 5;AT y+1,x;"Letters Pts": RESTORE @values: \
  FOR i=2 TO 6: READ n: \
  LET z=FN b(y+3*i-3,x,white,STR$ i+("+" AND i=6)) \
    +FN b(y+3*i-3,x+9-2*(n>9),yellow,STR$ n): \
  PRINT INK 1;AT y+3*i-4,x;"\i\i\i\i\i\i\i\i\i\i\i": NEXT i: RETURN
@values: DATA 1,2,5,10,25

# ------------------------------------------------------ The title and the menu

@title: CLS : FOR i=1 TO 7: LET z=FN d((i=2 OR i=4 OR i=6),4*i-2,120,"CUBE-IT"(i)): NEXT i
  PRINT AT 5,4; INK 6;"A word game for everyone";AT 7,8; INK 5;"by Ralph Hammer": \
    RESTORE @rhyme: FOR i=0 TO 5: READ t$: \
    LET z=FN t(9+2*i,16-INT ((LEN t$+1)/2),white-3*(i=2 OR i=3),t$): NEXT i: \
    LET t$="Press FIRE or any key": GO SUB @footer: LET z=FN m(INT (tenth/2)): RANDOMIZE
@rhyme: DATA \
  "Six cubes down and six across,", \
  "letters landing from the toss.", \
  "Fetch a pencil, fetch a friend,", \
  "chase each word around a bend.", \
  "Just two minutes, tick by tick:", \
  "pencils ready? Now be quick!"

# A hundred notes at random from a pentatonic scale, each lighting its cube.
  FOR k=1 TO 100: LET i=FN r(7): LET n=CODE "\{251}\{211}\{188}\{167}\{141}\{125}\{105}"(i): \
    SOUND 0,n;1,0;7,62;8,16;11,0;12,14;13,0: \
    LET z=FN c((i=2 OR i=4 OR i=6),4*i-2,72+8*FN r(6),3,3): \
    IF USR wait=tick THEN NEXT k: GO SUB @confirm
  LET z=FN m(0): GO SUB @blip

@main: LET t$="CUBE-IT": GO SUB @page: RESTORE @options: GO SUB @menu: \
  IF item=1 THEN GO TO @rules
  IF item=2 THEN GO TO @scoring
  IF item=3 THEN GO TO @game
  IF item=4 THEN GO TO @backup
  GO TO @quit
@options: DATA 5,3,"Instructions","Scoring","Play","Back-up tape","Quit"

@rules: LET t$="HOW TO PLAY": GO SUB @page: \
  PRINT AT 3,1;"The computer throws 36 letter";AT 4,1;"cubes and starts the clock."; \
    AT 6,1;"You have two minutes to write";AT 7,1;"down every word you can see,"; \
    AT 8,1;"of two letters or more."; \
    AT 11,12;"Each letter touches";AT 12,12;"the next, at a side";AT 13,12;"or at a corner."; \
    AT 15,12; INK 4;"STONE"; INK 7;" is here.";AT 17,12; INK 2;"SON"; INK 7;" jumps a cube."; \
    AT 19,12; INK 2;"TOT"; INK 7;" uses one twice."
  LET i=0: FOR y=11 TO 17 STEP 3: FOR x=1 TO 7 STEP 3: LET i=i+1: \
    LET z=FN d(y,x,120-24*VAL "110001011"(i),"STRADOLEN"(i)): NEXT x: NEXT y: GO SUB @more
  LET t$="WHAT COUNTS": GO SUB @page: \
    LET z=FN t(3,1,green,"Allowed")+FN t(9,1,red,"Not allowed")+FN t(16,1,yellow,"Winning"): \
    PRINT AT 5,1;"Any English word, and names";AT 6,1;"and slang as well."; \
    AT 11,1;"Abbreviations, foreign words,";AT 12,1;"or a word that you have"; \
    AT 13,1;"already scored in this grid."; \
    AT 18,1;"Alone, beat your own best.";AT 19,1;"In company, keep playing until"; \
    AT 20,1;"somebody has 500 points.": GO SUB @more: GO TO @main

@scoring: LET t$="SCORING": GO SUB @page: \
  PRINT AT 4,1;"The longer a";AT 5,1;"word, the more";AT 6,1;"it is worth."; \
    AT 9,1;"When time is up,";AT 10,1;"redraw the grid";AT 11,1;"to check each"; \
    AT 12,1;"other's lists.";AT 15,1; INK 4;"STONE"; INK 7;" has five";AT 16,1;"letters, and so"; \
    AT 17,1;"earns "; INK 6;"10"; INK 7;" points.": \
  LET y=3: LET x=20: GO SUB @points: GO SUB @more: GO TO @main

@more: LET t$="FIRE or ENTER: go on": GO SUB @footer: GO TO @confirm

# The machine code is rebuilt at each start, so the BASIC is all there is to
# save. The ROM has the keyboard meanwhile; BREAK or a bad tape comes back here,
# and BREAK must be let go before the trap is.
@backup: LET t$="BACK-UP TAPE": GO SUB @page: \
  PRINT AT 4,1;"This saves Cube-It on a tape";AT 5,1;"of your own, and checks it.": \
  LET t$="FIRE or ENTER: save    \e: back": GO SUB @footer: \
  LET key=USR wait: IF key<>fire AND key<>enter THEN GO TO @main
  INPUT "": ON ERR GO TO @failed: IF USR release THEN SAVE "CUBE-IT" LINE @first
  PRINT AT 8,1; INK 6;"Wind back and play the tape.": VERIFY "CUBE-IT": \
    LET t$="SAVED": LET n=96: GO TO @outcome
@failed: IF INKEY$<>"" THEN GO TO @failed
  LET t$="FAILED": LET n=80
@outcome: ON ERR RESET : \
  LET z=FN m(0)+FN e(2,0,white,20,32)+FN d(10,16-INT (1.5*LEN t$),n,t$): \
  GO SUB @more: GO TO @main

# A falling sweep and then a burst of noise that fades with the words.
@quit: CLS : LET z=FN b(11,5,yellow,"BYE FOR NOW")+FN m(32768): SOUND 0,40;1,0;7,62;8,15: \
  FOR i=0 TO 63: SOUND 0,40+3*i: LET z=USR wait: NEXT i
  SOUND 6,12;7,7;8,16;9,16;10,16;12,60;13,0: FOR i=0 TO 63: \
    LET z=FN c(11,5,71-INT (i/9),2,22)+USR wait: NEXT i
  SOUND 8,0;9,0;10,0: LET z=FN c(11,5,yellow,2,22)+USR release: POKE 23607,60: STOP

# -------------------------------------------------------------------- Start-up

# BASIC looks for a variable in the order they were made, so the busiest are
# made first. Among them is what USR wait can return, besides the capitals.
@constants: LET key=0: LET wait=61461: LET tick=1: LET tenths=0: \
  LET z=0: LET i=0: LET y=0: LET x=0: LET item=0: DIM g$(36): \
  LET down=10: LET up=11: LET enter=13: LET fire=14
  LET red=66: LET green=68: LET cyan=69: LET yellow=70: LET white=71: \
    LET banner=79: LET chosen=112: LET release=61467
# In order of frequency in English: four each of the first nine letters,
# two each of the next ten, and one each of the last seven.
  LET t$="ETAONRISH": LET h$="DLFCMUGYPW": LET b$=t$+t$+t$+t$+h$+h$+"BVKXJQZ"
# Starting the machine code tells which television this computer was made for.
  LET tenth=INT (.5+655360/(60.11-(10.03 AND USR 61464=50))): GO TO @title

# ---------------------------------------------------------------- Machine code
#
# The lines marked #| are the source, in pasmo's syntax but with " : " between
# instructions. The loader is POKEd from DATA, and reads the rest as hexadecimal
# from the REM lines that follow its call.
#
#| ERR_NR  equ 23610
#| DEFADD  equ 23563           ; the arguments of the FN being worked out
#| CHARS   equ 23606
#| NXTLIN  equ 23637
#| UDG     equ 23675
#| ROMFONT equ $3D00
#| FONT    equ $F800           ; the bold font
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
#| entries jp big : jp colour : jp cubes : jp erase : jp tall : jp label
#|         jp tempo : jp wait : jp install : jp release
#|
#| ; Makes the font and takes over the interrupt. Returns 50 or 60, by counting
#| ; how long a frame is.
#| install ld hl,ROMFONT : ld de,FONT : ld bc,96*8 : call bolden
#|         ld hl,udgs : ld (UDG),hl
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
#| tempo   im 2 : ld ix,(DEFADD) : ld l,(ix+4) : ld h,(ix+5) : ld (rate),hl
#|         ld hl,0 : ld (phase),hl : ret
#| ; Until the next wait or tempo; a key that is down by then is no new press.
#| release im 1 : ld hl,held : ld bc,$0801
#| stale   ld (hl),31 : inc hl : djnz stale : ret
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
#| ; FN d, FN l, FN t and FN b(row,column,colours,text). BC is a character's size.
#| cubes   ld hl,cube1 : ld bc,$0303 : jr letters
#| label   ld hl,label1 : ld bc,$0301 : jr write
#| tall    ld hl,tall1 : ld bc,$0201 : jr write
#| big     ld hl,big1 : ld bc,$0202
#| write   call letters : jp tint
#| letters ld (style+1),hl : call place
#|         push bc : push hl : ld b,(ix+30) : ld e,(ix+28) : ld d,(ix+29)
#| onechar push bc : push de : push hl : ld a,(de)
#| style   call 0
#|         pop hl : pop de : pop bc : inc de : ld a,l : add a,c : ld l,a : djnz onechar
#|         pop de : sub e : pop de : ld e,a : ret
#|
#| ; Each of these draws character A at HL.
#| label1  inc h : inc h : inc h : inc h
#| tall1   ld bc,FONT-256 : call glyph
#| double  ld a,(de) : inc de : ld (hl),a : inc h : ld (hl),a : call below : djnz double : ret
#| glyph   ex de,hl : ld l,a : ld h,0 : add hl,hl : add hl,hl : add hl,hl : add hl,bc
#|         ex de,hl : ld b,8 : ret
#| big1    ld bc,ROMFONT-256 : call glyph : push hl : ex de,hl : ld de,shape+1 : ld bc,8 : ldir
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
#| ; A cube, on a blank part of the screen. Its letter is drawn unseen at the left,
#| ; and moves half a cell right as the outline is added.
#| cube1   push af : push hl : ld c,a : xor a : call dye
#|         inc h : inc h : inc h : ld a,c : call big1
#|         pop hl : push hl : ld de,outline
#| band    ld a,(de) : or a : jr z,framed : ld b,a : inc de
#| slice   push de : push hl : xor a : call merge : call merge : call merge
#|         pop hl : pop de : call below : djnz slice
#|         inc de : inc de : inc de : jr band
#| merge   rrd : ld c,a : ld a,(de) : or (hl) : ld (hl),a : ld a,c : inc de : inc l : ret
#| ; With no colours given, it is white, or yellow for a vowel.
#| framed  pop de : pop af : ld hl,vowels : ld bc,5 : cpir : ex de,hl
#|         ld c,120 : jr nz,choose : ld c,112
#| choose  ld a,(ix+20) : or a : jr nz,dye : ld a,c
#| dye     push bc : push hl : push af : ld a,l : and 31 : ld c,a
#|         pop af : ld b,(ix+4) : ld de,$0303 : call paint : pop hl : pop bc : ret
#| vowels  db "AEIOU"
#| ; So many lines of a left, a middle and a right byte.
#| outline db 1,$FF,$FF,$FF, 1,$E0,$00,$07, 1,$C0,$00,$03, 16,$80,$00,$01
#|         db 1,$C0,$00,$03, 1,$A0,$00,$05, 1,$D5,$55,$57, 1,$EA,$AA,$AF
#|         db 1,$FF,$FF,$FF, 0
#|
#| udgs    db $00,$07,$1F,$3F,$3F,$7F,$7F,$7E           ; a to d: the border's corners
#|         db $00,$E0,$F8,$FC,$FC,$FE,$FE,$7E
#|         db $7E,$7F,$7F,$3F,$3F,$1F,$07,$00
#|         db $7E,$FE,$FE,$FC,$FC,$F8,$E0,$00
#|         db $18,$3C,$7E,$18,$18,$7E,$3C,$18           ; e: up and down
#|         db $00,$3C,$7E,$7E,$7E,$7E,$3C,$00           ; f: a lamp
#|         db $00,$FF,$FF,$FF,$FF,$FF,$FF,$00           ; g and h: the border's sides
#|         db $7E,$7E,$7E,$7E,$7E,$7E,$7E,$7E
#|         db $00,$00,$00,$00,$FF,$00,$00,$00           ; i: a rule
@start: LET z=USR 61396
REM C372F2C306F2C35AF2C3ECF1C36AF2C362F2C367F1C353F1C31EF0C37DF121003D1100F80100
REM 03CD8BF021B5F3227B5C219EF01168FA0E08EDB011B8FA0E08EDB01188F90E08EDB02100F722
REM 365C2100FD1101FD01000136FEEDB03EC332FEFE21B6F022FFFE3EFDED47ED5E21E7F1767E03
REM BE28FC78FE0D3806CB38CB1918F5213CF609013C00D00E32C97E872F127ECB3FEBA6EBB61213
REM EDA1EA8BF0C90000FCD6D6D6D6000000C6D6D6FE6C00003E6363636F3E07F5C5D5E53A3A5C3C
REM 2802ED5621E7F1342AE8F1ED5BEAF11922E8F13E01DC47F121DBF1118BF101FEFEED781F3803
REM 11B3F1ED782FE61FC5D546774F79B728141A13CB383807CB39DC3DF118EFCB39DC1CF118E8D1
REM C1131313131323CB0038D2E1D1C1F1C33800E521E3F1BE202DFE083829FE0D30252335202136
REM 072AE5F17CBD20183AE3F1180BB7C8E56F261622E3F1E1E521E5F1346E26FC77E1C976ED5E2A
REM E5F17CBD28F63C32E6F16F26FC4E0600C9ED5EDD2A0B5CDD6E04DD660522EAF121000022E8F1
REM C9ED5621DBF1010108361F2310FBC9005A5843564153444647515745525408090A0B0E0E0B0A
REM 0908504F4955590D4C4B4A4820004D4E42005A5843564153444647515745525400000000080C
REM 00090B0A504F4955590D4C4B4A4820004D4E421F1F1F1F1F1F1F1F000000000000000000CD32
REM F2DD7E1C8787874FDD46245DAF772C10FC6BCD4BF20D20F0DD2A0B5CDD561CDD5E24DD4604DD
REM 4E0CDD7E146826002929292929065809E543772310FCE10E20091520F3C9DD2A0B5CDD7E04E6
REM 18F64067DD7E040F0F0FE6E0DDB60C6FC9247CE607C07DC6206FD87CD60867C92124F3010303
REM 181C21A4F2010103180E21A8F2010102180621C5F2010202CD7EF2C310F22294F2CD32F2C5E5
REM DD461EDD5E1CDD561DC5D5E51ACD0000E1D1C1137D816F10F0D193D15FC9242424240100F7CD
REM B9F21A13772477CD4BF210F6C9EB6F260029292909EB0608C901003CCDB9F2E5EB111BF30108
REM 00EDB0E1111BF30608C51A4F1B1ACDEDF213131ACDEDF2C110EFC9D5E5472FA167CB3FA0B157
REM 7C87A0B15F0608CB12ED6ACB13ED6A10F6545D297CB2577DB3E1722C772DD1C34BF200000000
REM 000000000000F5E54FAFCD77F324242479CDC5F2E1E51190F31AB728244713D5E5AFCD55F3CD
REM 55F3CD55F3E1D1CD4BF210ED13131318E2ED674F1AB67779132CC9D1F1218BF3010500EDB1EB
REM 0E7820020E70DD7E14B7200179C5E5F57DE61F4FF1DD4604110303CD19F2E1C1C94145494F55
REM 01FFFFFF01E0000701C000031080000101C0000301A0000501D5555701EAAAAF01FFFFFF0000
REM 071F3F3F7F7F7E00E0F8FCFCFEFE7E7E7F7F3F3F1F07007EFEFEFCFCF8E000183C7E18187E3C
REM 18003C7E7E7E7E3C0000FFFFFFFFFFFF007E7E7E7E7E7E7E7E00000000FF000000
GO TO @constants
