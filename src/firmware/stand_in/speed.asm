; The stack now shares its RAM with the picture, which slows every call. These short cuts on the
; interpreter's busiest paths win the time back.

; GET_CHAR and NEXT_CHAR, with no calls for an ordinary character.
                patch GET_CHAR + 4
                JP test_char
                patch_to NEXT_CHAR
                patch NEXT_CHAR
                JP step_char
                patch_to NEXT_CHAR + 3

step_char:      LD HL,(CH_ADD)
                INC HL
                LD (CH_ADD),HL
                LD A,(HL)
test_char:      CP " " + 1
                RET NC
                CALL SKIP_OVER
                RET NC
                JR step_char

; The test before each push on the calculator's stack, cut short when a whole page is free. It
; keeps A, DE and HL, and sets BC to 5.
                patch 33A9h
                JP test_5_spaces
                patch_to 33ACh

test_5_spaces:  LD B,A
                LD A,(RAMTOP + 1)
                DEC A
                LD C,A
                LD A,(STKEND + 1)
                CP C
                LD A,B
                LD BC,5
                RET C
                PUSH DE
                PUSH HL
                JP 33AEh
