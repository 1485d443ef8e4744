; Commands for devices that Timex never made. They only check their syntax and give a report.

; RESET, RESET * and RESET #stream
reset_command:  RST GET_CHAR
                CP "#"
                JR Z,reset_stream
                CP "*"
                CALL Z,NEXT_CHAR
end_command:    CALL CHECK_END
                RET

reset_stream:   CALL NEXT_1NUM
                CALL CHECK_END
                CALL STR_DATA
                LD A,B
                OR C
                RET NZ
                JP REPORT_O

; FORMAT, MOVE, ERASE and CAT take a device's name, a comma and anything at all. These are their
; entries in the syntax table.
OWN_SYNTAX      EQU 5

                IRP entry, 1B06h, 1B0Ah, 1B10h, 1B14h
                patch entry
                DEFB OWN_SYNTAX
                DEFW device_command
                patch_to entry + 3
                ENDM

device_command: CALL EXPT_EXP
                CP ","
                JP NZ,REPORT_C
                CALL SYNTAX_Z
                JP NZ,REPORT_J
                LD DE,2 * 256
                CALL EACH_STMT
                JR end_command

; OPEN # to an unknown channel gives report J, not F.
                patch 1765h
                report INVALID_DEVICE
                patch_to 1767h
