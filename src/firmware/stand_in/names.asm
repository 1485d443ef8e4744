; Ports.
PORT_CHUNKS     EQU 0F4h        ; bit n takes the 8K chunk n out of the HOME bank
PORT_AY_SELECT  EQU 0F5h
PORT_AY_DATA    EQU 0F6h
PORT_KEYS       EQU 0FEh
PORT_CONTROL    EQU 0FFh        ; the screen mode, and EXROM_BANK
EXROM_BANK      EQU 80h         ; chunks that leave HOME show the EXROM, not the cartridge

AY_MIXER        EQU 7
AY_JOYSTICKS    EQU 14

; Timex's keywords, which reuse character codes, and some of Sinclair's.
DELETE          EQU 0Ch
ON_ERR          EQU 7Bh
STICK           EQU 7Ch
SOUND           EQU 7Dh
FREE            EQU 7Eh
RESET           EQU 7Fh
CONTINUE        EQU 0E8h
GO_TO           EQU 0ECh
ENTER           EQU 0Dh

; Reports.
INVALID_ARGUMENT EQU 10
INVALID_DEVICE  EQU 19
INVALID_COLOUR  EQU 20

; The TS2068's memory map.
CARTRIDGE_TABLE EQU 5EEAh       ; the headers of the cartridges found at start-up
SECOND_SCREEN   EQU 6000h
STACK_BASE      EQU 6200h
CHANNELS        EQU 6840h
CHANNELS_LENGTH EQU 21

; System variables that the TS2068 shares with the Spectrum.
ERR_NR          EQU 5C3Ah       ; IY points here
FLAGS           EQU 5C3Bh
MID_STATEMENT   EQU 2           ;   bit: the lister is past the statement's keyword
L_CURSOR        EQU 3           ;   bit: keys give letters, not keywords
PLAIN_TEXT      EQU 4           ;   bit: the codes of Timex's commands print as characters
NEW_KEY         EQU 5           ;   bit
ERR_SP          EQU 5C3Dh
LIST_SP         EQU 5C3Fh
NSPPC           EQU 5C44h
PPC             EQU 5C45h
SUBPPC          EQU 5C47h
CH_ADD          EQU 5C5Dh
STKEND          EQU 5C65h
FLAGX           EQU 5C71h
DELETE_HELD     EQU 2           ;   bit, our own: the DELETE key is repeating
UDG             EQU 5C7Bh
RAMTOP          EQU 5CB2h

; Those that it adds.
ERRLN           EQU 5CB6h       ; the line that traps reports, with two flags in its high byte
TRAP_SPRUNG     EQU 6           ;   bit
TRAP_ARMED      EQU 7           ;   bit
ERRC            EQU 5CB8h       ; the line, statement and number of the last trapped report
ERRS            EQU 5CBAh
ERRT            EQU 5CBBh
SYSCON          EQU 5CBCh       ; points to CARTRIDGE_TABLE
MSTBOT          EQU 5CC0h       ; the base of the machine stack
VIDMOD          EQU 5CC2h

; The 48K ROM, by the names in Logan and O'Hara's "The Complete Spectrum ROM Disassembly".
ERROR_1         EQU 0008h
PRINT_A         EQU 0010h
GET_CHAR        EQU 0018h
NEXT_CHAR       EQU 0020h
FP_CALC         EQU 0028h
MASK_INT        EQU 0038h
ERROR_3         EQU 0055h       ; gives report L + 1
SKIP_OVER       EQU 007Dh
KEY_SCAN        EQU 028Eh
KEYBOARD        EQU 02BFh
K_END           EQU 0308h
BEEPER          EQU 03B5h
JUMP_IX         EQU 03F0h       ; a JP (IX) in BEEPER
BEEP            EQU 03F8h
PRINT_OUT       EQU 09F4h
PO_ABLE         EQU 0AD9h
PO_MSG          EQU 0C0Ah
PO_SEARCH       EQU 0C41h
TEMPS           EQU 0D4Dh
CLS             EQU 0D6Bh
CLS_LOWER       EQU 0D6Eh
CL_ALL          EQU 0DAFh
CL_SC_ALL       EQU 0DFEh
CL_LINE         EQU 0E44h
COPY            EQU 0EACh
COPY_BUFF       EQU 0ECDh
ADD_CHAR        EQU 0F81h
ED_EDGE         EQU 1031h
NEW             EQU 11B7h
START_NEW       EQU 11CBh
MAIN_4          EQU 1303h       ; where every command ends, well or badly
REPORT_J        EQU 15C4h
CHAN_OPEN       EQU 1601h
MAKE_ROOM       EQU 1655h
CLOSE_2         EQU 1701h
STR_DATA        EQU 171Eh
REPORT_O        EQU 1725h
OUT_CHAR        EQU 1937h
LINE_ADDR       EQU 196Eh
EACH_STMT       EQU 198Bh       ; steps over D - 1 statements from HL
RECLAIM_1       EQU 19E5h
RECLAIM_2       EQU 19E8h
OUT_NUM_1       EQU 1A1Bh
STMT_R_1        EQU 1B7Dh
CHECK_END       EQU 1BEEh       ; while syntax is checked, returns from its caller too
EXPT_2NUM       EQU 1C7Ah
NEXT_1NUM       EQU 1C81h       ; steps over a character, then EXPT_1NUM
EXPT_1NUM       EQU 1C82h
REPORT_C        EQU 1C8Ah
EXPT_EXP        EQU 1C8Ch
GO_TO_2         EQU 1E73h       ; goes on at line HL, statement D
FIND_INT1       EQU 1E94h
TEST_ROOM       EQU 1F05h
REPORT_4        EQU 1F15h
BREAK_KEY       EQU 1F54h
PR_STRING       EQU 203Ch
PR_ST_END       EQU 2048h
PIXEL_ADD       EQU 22AAh
PLOT_SUB        EQU 22E5h
STK_TO_BC       EQU 2307h
DRAW_LINE_BC    EQU 24BAh       ; DRAW-LINE, once it has its arguments
S_2_COORD       EQU 2522h
SYNTAX_Z        EQU 2530h
S_NUMERIC       EQU 26C3h
S_FN_SBRN       EQU 27BDh
STK_FETCH       EQU 2BF1h
STACK_A         EQU 2D28h
STACK_BC        EQU 2D2Bh
FP_TO_BC        EQU 2DA2h
FP_TO_A         EQU 2DD5h
PRINT_FP        EQU 2DE3h

; The first of the 48K ROM's spare bytes, where gateway.asm goes.
GATEWAY         EQU 386Eh

; The part of the EXROM that is copied to STACK_BASE at start-up.
RESIDENT        EQU 1000h
RESIDENT_LENGTH EQU 100h
START_CARTRIDGE EQU RESIDENT_LENGTH - 3         ; an offset into it
