; The stand-in's EXROM. BASIC never enters it. It serves machine code that switches it into chunk 0
; to call the tape routines or to open the second screen, and holds the code that lives in RAM.

                INCLUDE "macros.asm"
                INCLUDE "names.asm"

                background 2000h

                ORG 0
                DI
                JP restart

                ORG ERROR_1
                POP HL
                LD L,(HL)
                JP REPORT_AT_HOME

                ORG MASK_INT
                PUSH AF
                PUSH IX
                LD IX,MASK_INT
                CALL CALL_HOME
                POP IX
                POP AF
                RET

; The 48K ROM's tape routines, 04C2 to 0604, are copied here before these bytes are laid over them:
; SA_BYTES to 0068 and LD_BYTES to 00FC. Each address within them moves by as much.
TAPE_SHIFT      EQU 04C2h - 0068h

relocate        MACRO instruction, target
                ORG instruction + 1 - TAPE_SHIFT
                DEFW target - TAPE_SHIFT
                ENDM

                relocate 04C2h, 053Fh
                relocate 04E5h, 04D8h
                relocate 04FBh, 0507h
                relocate 050Bh, 0525h
                relocate 0527h, 0514h
                relocate 0537h, 04FEh
                relocate 055Eh, 053Fh
                relocate 056Ch, 05E7h
                relocate 057Bh, 05E3h
                relocate 0582h, 05E3h
                relocate 0591h, 05E7h
                relocate 059Bh, 05E7h
                relocate 05CAh, 05E3h
                relocate 05D5h, 05CAh
                relocate 05E3h, 05E7h

                ORG 0E8Eh
                INCLUDE "second_screen.asm"

                ORG RESIDENT
                INCLUDE "dispatcher.asm"
                stay_below RESIDENT + START_CARTRIDGE

; A cartridge may cover the HOME ROM, so it is switched in from RAM. Its entry is on the stack.
                ORG RESIDENT + START_CARTRIDGE
                OUT (PORT_CHUNKS),A
                RET

; The OUT brings the HOME ROM back just in time for its START_NEW.
                ORG START_NEW - 6
restart:        LD DE,0FFFFh
                XOR A
                OUT (PORT_CHUNKS),A

                ORG GATEWAY - 2000h
                INCLUDE "gateway.asm"
