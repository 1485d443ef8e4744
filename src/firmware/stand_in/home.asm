; Timex BASIC for the 48K ROM: patches, and the code that they call in its 1,170 spare bytes.
; No routine of the 48K ROM moves.

                INCLUDE "macros.asm"
                INCLUDE "names.asm"

                background 4000h

; Programs point the I register at the spare area to get the interrupt vector FFFF. A Timex always
; reads that vector from the end of the page, so the two bytes at each page boundary stay FF.
next_page       MACRO page
                stay_below page - 1
                ORG page + 1
                ENDM

                ORG GATEWAY
                INCLUDE "gateway.asm"
                INCLUDE "memory.asm"
                INCLUDE "speed.asm"

                next_page 3900h
                INCLUDE "start.asm"
                INCLUDE "usr.asm"

                next_page 3A00h
                INCLUDE "commands.asm"
                INCLUDE "functions.asm"

                next_page 3B00h
                INCLUDE "on_err.asm"
                INCLUDE "devices.asm"

                next_page 3C00h
                INCLUDE "keywords.asm"
                INCLUDE "repairs.asm"

                stay_below 3D00h
