; The TS2068 keeps its machine stack below BASIC, not under RAMTOP. Its programs count on that when
; they load code at the top of memory without a CLEAR, or switch the upper chunks out.

; Start-up.
                patch 1222h
                LD HL,STACK_BASE - 1
                patch_to 1225h
                redirect 1235h, CHANNELS
                patch 1245h                     ; one spare byte after them puts PROG at 26710
                NOP
                patch_to 1246h

; CLEAR sets RAMTOP from HL, and then starts a new stack at HL.
                patch 1EDDh
                CALL set_ramtop
                patch_to 1EE0h

set_ramtop:     LD (RAMTOP),HL
                LD HL,(MSTBOT)
                DEC HL
                RET

; TEST_ROOM: BASIC may grow to RAMTOP, where the 48K lets it grow to the stack. HL = the end wanted.
                patch 1F12h
                JP test_ramtop
                patch_to REPORT_4

test_ramtop:    LD DE,(RAMTOP)
                SBC HL,DE
                RET C
                JP REPORT_4

; GO SUB ends by testing for room. The TS2068 has room for 77 of them.
GO_SUB_ROOM     EQU 240

                patch 1F02h
                JP test_go_sub
                patch_to TEST_ROOM

test_go_sub:    LD HL,(MSTBOT)
                LD DE,1 - GO_SUB_ROOM
                ADD HL,DE                       ; sets the carry
                SBC HL,SP
                RET C
                JP REPORT_4

; An FN that calls itself for ever must stop before the stack reaches the system variables.
STACK_FLOOR     EQU 5D80h

                redirect 25F5h, test_fn

test_fn:        LD HL,-STACK_FLOOR
                ADD HL,SP
                JP C,S_FN_SBRN
                JP REPORT_4
