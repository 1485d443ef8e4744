; The function dispatcher, through which Timex meant machine code to reach the ROM. It is copied to
; STACK_BASE and moves with the stack, so it holds no address of its own.
;
; The caller pushes two zeros and a service's number, or just the number with bit 15 set, and calls
; it. All that is taken off the stack, and the routine gets every register but IX.

dispatcher:     PUSH AF
                PUSH DE
                PUSH HL
                LD IX,6
                ADD IX,SP                       ; the return address, with the number above it
                LD HL,(MSTBOT)
                LD DE,services - dispatcher
                ADD HL,DE
next_service:   LD A,(HL)
                INC HL
                LD E,(HL)
                INC HL
                LD D,(HL)
                INC HL
                CP (IX + 2)
                JR Z,serve
                INC A
                JR NZ,next_service

; The last two words that the caller pushed become the return address and the routine, DE.
serve:          LD L,(IX + 0)
                LD H,(IX + 1)
                BIT 7,(IX + 3)
                JR NZ,enter_service
                REPT 4
                INC IX
                ENDM
enter_service:  LD (IX + 0),E
                LD (IX + 1),D
                LD (IX + 2),L
                LD (IX + 3),H
                POP HL
                POP DE
                POP AF
                LD SP,IX
                RET

service         MACRO number, routine
                DEFB number
                DEFW routine
                ENDM

services:
                service 19h, KEYBOARD
                service 1Ah, BEEPER
                service 1Bh, BEEP
                service 1Ch, COPY
                service 1Dh, PRINT_OUT
                service 20h, TEMPS
                service 21h, CLS_LOWER
                service 22h, CL_ALL
                service 23h, COPY_BUFF
                service 26h, NEW
                service 29h, CHAN_OPEN
                service 2Ah, MAKE_ROOM
                service 39h, OUT_NUM_1
                service 45h, FIND_INT1
                service 4Dh, BREAK_KEY
                service 57h, PIXEL_ADD
                service 59h, PLOT_SUB
                service 68h, STK_FETCH
                service 6Bh, STACK_A
                service 6Ch, STACK_BC
                service 6Eh, FP_TO_BC
                service 6Fh, FP_TO_A
                service 70h, PRINT_FP
                service 87h, PRINT_A
                service 88h, KEY_SCAN
                service 8Dh, CLS
                service 8Eh, CL_SC_ALL
                service 90h, DRAW_LINE_BC
                service 0FFh, REPORT_J          ; any other
