10 REM Busy BASIC: arithmetic, strings, plotting and printing, without end
20 POKE 23728,123: DIM h(32)
30 FOR n=1 TO 200
40 LET c=1+INT (RND*32): LET h(c)=h(c)+1
50 PLOT INVERSE n>100;n+20,70+60*SIN (n/11)
60 LET t$=STR$ (h(c)*n)+"    "
70 PRINT AT c/11,0; INK c/6;t$( TO 5);CHR$ (64+c)
80 NEXT n
90 CLS : GO TO 30
