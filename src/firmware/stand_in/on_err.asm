; ON ERR GO TO line, ON ERR CONTINUE and ON ERR RESET, and what happens at a report.

TRAP_FLAGS      EQU ERRLN + 1 - ERR_NR          ; an offset from IY

on_err_command: RST GET_CHAR
                CP GO_TO
                JR Z,arm_trap
                CP CONTINUE
                JR Z,retry
                CP RESET
                JP NZ,REPORT_C
                RST NEXT_CHAR
                CALL CHECK_END
                RES TRAP_ARMED,(IY + TRAP_FLAGS)
                RES TRAP_SPRUNG,(IY + TRAP_FLAGS)
                RET

arm_trap:       CALL NEXT_1NUM
                CALL CHECK_END
                CALL pop_line
                SET TRAP_ARMED,H
                LD (ERRLN),HL
                RET

; Runs the statement that failed again.
retry:          RST NEXT_CHAR
                CALL CHECK_END
                BIT TRAP_ARMED,(IY + TRAP_FLAGS)
                RET Z
                RES TRAP_SPRUNG,(IY + TRAP_FLAGS)
                LD HL,(ERRC)
                LD A,(ERRS)
                LD D,A
                JP GO_TO_2

; After the HALT at MAIN_4, before any report is printed.
                patch MAIN_4 + 1
                CALL command_ended
                NOP
                patch_to MAIN_4 + 5

command_ended:  RES NEW_KEY,(IY + FLAGS - ERR_NR)
                LD A,(ERR_NR)
                INC A
                JR Z,show_report                ; "0 OK" is never trapped
                BIT TRAP_ARMED,(IY + TRAP_FLAGS)
                JR Z,show_report

                SET TRAP_SPRUNG,(IY + TRAP_FLAGS)
                LD (ERRT),A
                LD (IY + 0),0FFh                ; ERR_NR: no error
                LD HL,(PPC)
                LD (ERRC),HL
                LD A,(SUBPPC)
                LD (ERRS),A
                LD HL,(ERRLN)
                RES TRAP_ARMED,H
                RES TRAP_SPRUNG,H
                LD D,1                          ; unlike GO TO, this needs the very line to exist
                CALL GO_TO_2
                LD HL,MAIN_4
                EX (SP),HL
                JP STMT_R_1

show_report:    LD DE,AY_MIXER * 256 + 0FFh     ; every report silences the AY
                JP write_ay

; BREAK_KEY, once it has seen SPACE down: BREAK must not interrupt the trap that it has sprung.
                patch 1F5Ah
                JP test_break
                patch_to 1F5Dh

test_break:     BIT TRAP_SPRUNG,(IY + TRAP_FLAGS)
                SCF
                RET NZ
                LD A,0FEh                       ; the half-row with CAPS SHIFT
                IN A,(PORT_KEYS)
                RRA
                RET

; The start of a direct command. The TS2068 clears half of ERRLN here, and leaves the trap armed.
                patch 12FCh
                CALL direct_command
                NOP
                patch_to 1300h

direct_command: LD (IY + NSPPC - ERR_NR),1
                LD (IY + ERRLN - ERR_NR),0
                RET
