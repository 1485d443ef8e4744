; USR to a well-known routine of the Timex ROM calls the 48K ROM's equivalent. None of these Timex
; addresses is one that a Spectrum program would call.

                patch 34B6h
                JP usr
                patch_to 34B9h

; The routine gets what it would on the TS2068: BC = the address asked for, HL = the return address,
; A = FF and the carry set.
usr:            LD HL,STACK_BC
                PUSH HL
                PUSH BC
                LD HL,equivalents
usr_search:     LD A,B
                CP (HL)                         ; the table falls, so RAM is ruled out at once
                INC HL
                JR C,usr_next
                JR NZ,usr_call
                LD A,C
                CP (HL)
                JR Z,usr_found
                JR NC,usr_call
usr_next:       INC HL
                INC HL
                INC HL
                JR usr_search

usr_found:      INC HL
                LD A,(HL)
                INC HL
                LD H,(HL)
                LD L,A
                EX (SP),HL
usr_call:       LD HL,STACK_BC
                SCF
                SBC A,A
                RET

equivalent      MACRO timex, spectrum
                DEFB HIGH timex, LOW timex
                DEFW spectrum
                ENDM

equivalents:    equivalent 263Eh, PLOT_SUB
                equivalent 21DBh, PR_STRING
                equivalent 1230h, CHAN_OPEN
                equivalent 0D1Dh, NEW
                equivalent 0A23h, COPY_BUFF
                equivalent 0A02h, COPY
                equivalent 097Fh, CL_LINE
                equivalent 0939h, CL_SC_ALL
                equivalent 08EAh, CL_ALL
                equivalent 08A9h, CLS_LOWER
                equivalent 08A6h, CLS
                equivalent 03F3h, BEEPER
                equivalent 02E1h, KEYBOARD
                equivalent 02B0h, KEY_SCAN
                equivalent 0000h, 0000h         ; the restart, which also ends every search
