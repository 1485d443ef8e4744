# Soko-Ban Line: a menu and ten levels. Each is one line of BASIC that lists within one screen.
#
# Soko-Ban is by Hiroyuki Imabayashi. The idea of a tape of one-line levels, and the layout of
# level 1 (SOKO-BONUS), are by Einar Saukas. Levels 2 to 10 are generated.

# Colour codes inside strings take no room in a listing.
#!define red \{16}\{2}
#!define green \{16}\{4}
#!define cyan \{16}\{5}
#!define yellow \{16}\{6}
#!define white \{16}\{7}
#!define flash \{18}\{1}
#!define steady \{18}\{0}

# UDG A is a brick. The loop over m waits for keys, and the one over j skips NEXT m at fire or ENTER.
#!program MENU
1 BORDER 0: POKE 23693,71: CLS :\
  RESTORE : FOR j=0 TO 7: READ k: POKE USR "a"+j,k: NEXT j: DATA 254,k,k,0,239,k,k,0:\
  PRINT AT 1,0;"\(red)\
\a\a\a \a\a\a \a \a \a\a\a    \a\a  \a\a\a \a  \a \
\a   \a \a \a \a \a \a    \a \a \a \a \a\a \a \
\a\a\a \a \a \a\a  \a \a \a\a \a\a  \a\a\a \a \a\a \
  \a \a \a \a \a \a \a    \a \a \a \a \a  \a \
\a\a\a \a\a\a \a \a \a\a\a    \a\a  \a \a \a  \a"''TAB 12;"\(yellow)L I N E";\
    AT 14,4;"\(cyan)6 7 8 9: MOVE   0: FIRE";\
    AT 19,0;"\(green)Soko-Ban by Hiroyuki Imabayashi"''TAB 4;"Level 1 by Einar Saukas\(white)":\
  LET n=1:\
  FOR m=0 TO 1e9:\
    PRINT AT 11,10;"< LEVEL ";n;" > ":\
    PAUSE 0: LET k=PEEK 23560: BEEP .005,n:\
    LET n=n+(k=55 OR k=9)*(n<10)-(k=54 OR k=8)*(n>1):\
  FOR j=1 TO k<>48 AND k<>13: NEXT m: NEXT j:\
  CLS : LOAD "LEVEL "+STR$ n

# A level. One line has no room for IF, so a FOR whose range is empty skips what it holds.
#
# The first USR unpacks soko-ban.asm from the end of the REM, makes the UDGs and draws the map.
# The second waits for a move and makes it. k is then the tile that was stepped on (0 to 3), 4 if
# the level is solved, or over 200 for ENTER. Fire starts the line again. LOAD "" is the next level.
#!define level \
  BORDER 0: POKE 23693,71: CLS :\
  PRINT AT 21,5;"\(cyan)FIRE:RETRY ENTER:MENU":\
  FOR m=0 TO USR (PEEK 23627+256*PEEK 23628-25):\
    PRINT AT 0,4;"\(yellow)SOKO-BAN \(number)","\(white)  MOVES ";m:\
  FOR k=USR 30767 TO 3: BEEP .01,k*7: NEXT m: NEXT k:\
  FOR j=k TO 12:\
    PRINT AT 21,5;"\(green)\(flash)SOLVED! PRESS FIRE\(steady)\(white)",: BEEP .1,j*3:\
  NEXT j:\
  PAUSE k>9: CLS : LOAD "MENU" AND k>9:\
  REM \(map)\(code)

# The rest of this file is written by `cargo run --example soko-ban`.

#!define code \
SKKK@{{aREGKWJDcKGCD}DDC\{132}\{132}\{132}CGDDD\
C\{132}\{132}\{132}\{143}D\{131}stwuxvzzxuwts\\\{131}DDDDEJ!HLM\
MLHJ\{158}EDDDjkD1Ojkj(N/Y\{129}/H?\{129}/Sb7\{135}\{130}\
/\{138}/\{153}\{158}K7\{153}KKK\{130}x/Oc\{128}\{147}*4ar\{139}]\{131}o\{143}7\{146}{\{32}?\
V6\{127}Gy7E'\{131}{\{141}\{130}p\{128}\{137}*G?\{128}{f\{141}\{130}\{128}\{136}*%\\3EC\{159}\
HXc)`\{128}{\{133}k{\{133}\{130}wA`GC\{131}ZV\{128}sV{2\\FC\{142}F/(\
I\{127}BkubG\\\\/['\{136}E\\JCrHa\{128}\{155}D)BAX{\{142}D)B\
$FK\{156}G:EcD\{132}D\{128}aDT;P=\\T\{150}CH/@Z<\{128}0\{137}*>\
II\{128}\{131}wT:X})=T;ZMM\{127}A\\\{139}ZS)Dc$[r\{134}\{129}q:\
<LDCg!\{0}x\{11}\{10}7\{143}Wz\{135}(\{247}W\{11}\{10}\{143}\{132}w,\{32}\{243}\{195}\{4}x

#!program LEVEL 1
# Fewest pushes: 33
#   ####
#   #  ########
#   # $  #@ $.#
#   # $  $    ##
#   #    ###...#
#   ############
#!define number 1
#!define map \{157}-<}$(\\E$\{32}"($&\{32}"!$E$\{32}"("8,=$841$=t$\{157}-
1 \(level)

#!program LEVEL 2
# Fewest pushes: 7
#        #####
#     ####   #
#     #@$.   #
#     #  $ ###
#     ##.###
#      ###
#!define number 2
#!define map \{157}UD]<0$]$&"!0$]$("\{32}4],!4u4\{157}]
1 \(level)

#!program LEVEL 3
# Fewest pushes: 11
#      #####
#      #@ .#
#    ###   #
#    #  $  #
#    # $.  #
#    #######
#!define number 3
#!define map \{157}EDu$&\{32}!$e40$e$("($e$\{32}"!($eT\{157}M
1 \(level)

#!program LEVEL 4
# Fewest pushes: 15
#      ###
#     ##.#####
#     #@.$   #
#     #   .$ #
#     ####$ ##
#        #  #
#        ####
#!define number 4
#!define map E4},!D]$&!"0$]$0!"\{32}$]<"\{32},u$($}<\{157}E
1 \(level)

#!program LEVEL 5
# Fewest pushes: 20
#    ##########
#    #    $. .#
#    #   #$.###
#    #####@$  #
#        ##   #
#         #####
#!define number 5
#!define map \{157}5lM$8"!\{32}!$M$0$"!4MD&"($m,0$uD\{157}5
1 \(level)

#!program LEVEL 6
# Fewest pushes: 26
#    ######
#    #.   ####
#    ##  $.$@#
#     ##   $ #
#      ### .##
#        #  #
#        ####
#!define number 6
#!define map 5Lm$!0<U,("!"&$],0"\{32}$e4\{32}!,u$($}<\{157}E
1 \(level)

#!program LEVEL 7
# Fewest pushes: 32
#      #######
#      #  #  #
#     ##.$#  #
#     #@$  $ ##
#     #.  #.  #
#     #   #   #
#     #########
#!define number 7
#!define map ETe$($($],!"$($]$&"("\{32},U$!($!($U$0$0$Ud\{157}5
1 \(level)

#!program LEVEL 8
# Fewest pushes: 38
#    ########
#    #@  .. #
#    #  ### #
#    # $    ##
#    ##.#$$  #
#     # $.   #
#     ########
#!define number 8
#!define map 5\\]$&()\{32}$]$(4\{32}$]$\{32}"8,U,!$*($]$\{32}"!0$]\\\{157}=
1 \(level)

#!program LEVEL 9
# Fewest pushes: 46
#    #########
#    #   ##@ #
#    # . ##$.##
#    ##$ $    #
#     #  .# $ #
#     ##  ##.##
#      #######
#!define number 9
#!define map 5dU$0,&\{32}$U$\{32}!\{32},"!,M,"\{32}"8$U$(!$\{32}"\{32}$U,(,!,]T\{157}=
1 \(level)

#!program LEVEL 10
# Fewest pushes: 56
#     #########
#     #@  ##  #
#   ###    $..#
#   #  . # #$ #
#   # $ $  # ##
#   ######  .#
#        #####
#!define number 10
#!define map =dU$&(,($E48")$E$(!\{32}$\{32}$"\{32}$E$\{32}"\{32}"($\{32},EL(!$uD\{157}=
1 \(level)
