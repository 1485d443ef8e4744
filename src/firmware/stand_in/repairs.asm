; What Timex put right in the 48K ROM. TS2068 programs take no care to avoid these faults.

; Division drops its last bit, which makes 1/2 differ from .5.
                patch 31FFh
                JR Z,31DBh
                patch_to 3201h

; Printing a number between -1 and 1 leaves a zero on the calculator's stack, so that
; "2"+STR$ .5 loses its "2".
                patch 2E24h
                JP print_fraction
                patch_to 2E27h

print_fraction: RST FP_CALC
                DEFB 02h, 0E2h, 38h             ; delete, get-mem-2, end-calc
                JP 2E27h

; SCREEN$ stacks its result twice.
                patch 257Dh
                RET
                patch_to 2580h

; CHR$ 8 cannot go back from the second line to the first.
                patch 0A32h
                LD A,19h
                patch_to 0A34h

; CHR$ 9 prints its transparent space, but does not keep the new position.
                redirect 0A47h, PO_ABLE

; CLOSE # crashes if the stream is not open. BC = its channel, or 0.
                redirect 16E8h, close_if_open

close_if_open:  LD A,B
                OR C
                JP NZ,CLOSE_2
                RET

; Report K has the American spelling. A = the report's number.
                redirect 1346h, print_report

print_report:   CP INVALID_COLOUR
                JP NZ,PO_MSG
                XOR A
                LD DE,invalid_color
                JP PO_MSG

invalid_color:  DEFB 80h, "Invalid colo", "r" + 80h
