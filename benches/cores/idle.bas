10 REM A title screen that waits for a key
20 POKE 23728,123
30 PRINT AT 10,9; FLASH 1;"Press any key"
40 PAUSE 0: GO TO 40
