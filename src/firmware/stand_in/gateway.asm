; The way from the EXROM to the HOME ROM. Both hold this code, at the same place in an 8K chunk, so
; it runs on unharmed when the chunk under it is switched.

; Calls the HOME routine at IX, and puts the chunks back. Changes AF.
CALL_HOME       EQU $ | 2000h
                IN A,(PORT_CHUNKS)
                PUSH AF
                XOR A
                OUT (PORT_CHUNKS),A
                CALL JUMP_IX
                POP AF
                OUT (PORT_CHUNKS),A
                RET

; Leaves the EXROM for good, with report L + 1.
REPORT_AT_HOME  EQU $ | 2000h
                XOR A
                OUT (PORT_CHUNKS),A
                IN A,(PORT_CONTROL)
                AND 0FFh - EXROM_BANK
                OUT (PORT_CONTROL),A
                JP ERROR_3
