; Sets the screen mode in A: 0 is the normal one, and 80 the same with the second screen kept free.
; The stack and BASIC lie where the second screen is, so the stack's block moves to the top of RAM,
; the user-defined graphics move down to make way, and BASIC moves up. Nothing happens if there is
; no room for that. Keeps AF, BC, DE and HL.

SCREEN_LENGTH   EQU 1B00h
BLOCK_LENGTH    EQU CHANNELS - SECOND_SCREEN
BLOCK_ABOVE     EQU -BLOCK_LENGTH
BASIC_SHIFT     EQU SCREEN_LENGTH - BLOCK_LENGTH
UDG_LENGTH      EQU 21 * 8

                PUSH BC
                PUSH DE
                PUSH HL
                PUSH AF
                LD HL,(MSTBOT)
                AND A
                JR Z,normal_mode
                BIT 7,H
                JR NZ,set_mode                  ; the stack is already out of the way
                LD HL,(STKEND)
                LD DE,SCREEN_LENGTH
                ADD HL,DE
                JR C,mode_done
                LD DE,(RAMTOP)
                SBC HL,DE
                JR NC,mode_done
                CALL open_screen
                JR set_mode

normal_mode:    BIT 7,H
                CALL NZ,close_screen
set_mode:       POP AF
                PUSH AF
                LD (VIDMOD),A
                OR EXROM_BANK
                OUT (PORT_CONTROL),A
mode_done:      POP AF
                POP HL
                POP DE
                POP BC
                RET

open_screen:    LD HL,CHANNELS - 1
                LD BC,BASIC_SHIFT
                LD IX,MAKE_ROOM
                CALL CALL_HOME
                LD DE,-BLOCK_LENGTH
                CALL move_udg
                LD HL,SECOND_SCREEN
                LD DE,BLOCK_ABOVE
                CALL move_stack
                LD HL,SECOND_SCREEN
                LD DE,SECOND_SCREEN + 1
                LD BC,SCREEN_LENGTH - 1
                LD (HL),0
                LDIR
                RET

close_screen:   LD HL,BLOCK_ABOVE
                LD DE,SECOND_SCREEN
                CALL move_stack
                LD HL,CHANNELS
                LD BC,BASIC_SHIFT
                LD IX,RECLAIM_2
                CALL CALL_HOME
                LD DE,BLOCK_LENGTH

; Moves the user-defined graphics by DE.
move_udg:       LD HL,(UDG)
                EX DE,HL
                ADD HL,DE
                LD (UDG),HL
                EX DE,HL
                LD BC,UDG_LENGTH
                LDIR
                RET

; Moves the stack's block from HL to DE, with all that points into it.
move_stack:     DI
                LD BC,BLOCK_LENGTH
                LDIR
                EX DE,HL
                AND A
                SBC HL,DE
                EX DE,HL                        ; DE = how far it went
                LD HL,0
                ADD HL,SP
                ADD HL,DE
                LD SP,HL
                IRP pointer, ERR_SP, LIST_SP, MSTBOT
                LD HL,(pointer)
                ADD HL,DE
                LD (pointer),HL
                ENDM
                EI
                RET
