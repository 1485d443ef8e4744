; Power-on and NEW.

; Go back to the HOME bank and the normal screen, then clear RAM from DE down. There is no need to
; measure it, as the 48K ROM slowly does: every TS2068 has 48K.
                patch 11D0h
                XOR A
                OUT (PORT_CHUNKS),A
                OUT (PORT_CONTROL),A
                LD A,3Fh
                LD I,A
                LD H,D
                LD L,E
clear_ram:      LD (HL),0
                DEC HL
                CP H
                JR NZ,clear_ram
                EX DE,HL
                JR 11F0h
                patch_to 11F0h

; In place of the call that prints Sinclair's copyright message.
                redirect 1299h, start_timex

start_timex:    SET PLAIN_TEXT,(IY + FLAGS - ERR_NR)
                CALL PO_MSG
                XOR A
                LD DE,greeting
                CALL PO_MSG
                LD HL,STACK_BASE
                LD (MSTBOT),HL
                LD DE,AY_JOYSTICKS * 256 + 0FFh ; a zero here would read as a pushed stick
                CALL write_ay

; Copy the two cartridge headers: an AROS has its at 8000, an LROS at 0000. Then copy the code
; that lives in RAM.
AROS_TYPE       EQU CARTRIDGE_TABLE + 1         ; 2, then the entry and the chunks
AROS_STARTS     EQU CARTRIDGE_TABLE + 5
AROS_RESERVE    EQU CARTRIDGE_TABLE + 6
LROS_TYPE       EQU CARTRIDGE_TABLE + 8         ; 1, then the entry and the chunks
MACHINE_CODE    EQU 2                           ; an AROS's first byte; BASIC is not supported

                LD DE,CARTRIDGE_TABLE
                LD (SYSCON),DE
                DI
                LD A,00010001b
                OUT (PORT_CHUNKS),A
                LD HL,8000h
                LD BC,8
                LDIR
                LD HL,0001h
                LD C,4
                LDIR

                LD A,EXROM_BANK
                OUT (PORT_CONTROL),A
                LD HL,RESIDENT
                LD DE,STACK_BASE
                LD BC,RESIDENT_LENGTH
                LDIR
                XOR A
                OUT (PORT_CONTROL),A
                OUT (PORT_CHUNKS),A
                EI

                LD HL,LROS_TYPE
                LD A,(HL)
                DEC A
                JR Z,run_cartridge

                LD HL,(CARTRIDGE_TABLE)
                LD DE,2 * 256 + MACHINE_CODE
                AND A
                SBC HL,DE
                RET NZ
                LD HL,(AROS_RESERVE)            ; this counts the channels too
                LD DE,-(CHANNELS_LENGTH + 1)
                ADD HL,DE
                INC HL
                LD B,H
                LD C,L
                LD HL,CHANNELS + CHANNELS_LENGTH - 1
                CALL C,MAKE_ROOM
                LD A,(AROS_STARTS)
                AND A
                RET Z
                LD HL,AROS_TYPE

; HL points to a header's type. The header has a clear bit for each chunk in use.
run_cartridge:  INC HL
                LD E,(HL)
                INC HL
                LD D,(HL)
                INC HL
                LD A,(HL)
                CPL
                LD SP,STACK_BASE - 2
                PUSH DE
                JP STACK_BASE + START_CARTRIDGE

greeting:       DEFB 80h, ENTER, ENTER, "Timex BASIC stand-i", "n" + 80h
