; The assembler's image starts as a background of FILL, which is given on its command line. The
; bytes that come out the same for two values of FILL are ours, and only those are kept.
background      MACRO length
                ORG 0
                DEFS length, FILL
                ENDM

; Stops the assembly if the code so far has reached an address that is not ours.
stay_below      MACRO limit
                IF $ > limit
                .ERROR The code is too long for its place
                ENDIF
                ENDM

; Replaces the 48K ROM's bytes from one address up to another, then goes on in the spare area.
patch           MACRO address
resume_at       DEFL $
                ORG address
                ENDM

patch_to        MACRO limit
                stay_below limit
                ORG resume_at
                ENDM

; Gives one of the 48K ROM's three-byte instructions another address or value.
redirect        MACRO instruction, operand
                patch instruction + 1
                DEFW operand
                patch_to instruction + 3
                ENDM

; Stops BASIC with a report.
report          MACRO code
                RST ERROR_1
                DEFB code - 1
                ENDM
