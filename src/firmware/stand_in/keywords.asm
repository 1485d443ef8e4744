; Printing, listing and typing the six keywords. STICK and FREE always print as words. The codes of
; the four commands are words only where a statement may start; elsewhere they are {, }, the
; copyright sign and rub-out. E mode already gives five of the codes on the keys that Timex chose.

; PRINT_OUT, which sorts the code in A for the screen or the printer.
                patch 09F7h
                JP print_code
                patch_to 09FAh

print_code:     CP ON_ERR
                JR NC,print_high
                CP " "
                JP NC,PO_ABLE
                CP DELETE
                JR NZ,print_control
                BIT PLAIN_TEXT,(IY + FLAGS - ERR_NR)
                LD A,ON_ERR - 1
                JR Z,print_keyword
                LD A,DELETE
print_control:  JP 09FCh

print_high:     CP RESET + 1
                JP NC,PO_ABLE
                BIT 0,A                         ; STICK and FREE are the even codes
                JR Z,print_keyword
                BIT PLAIN_TEXT,(IY + FLAGS - ERR_NR)
                JP NZ,PO_ABLE

print_keyword:  PUSH AF                         ; PO_TABLE adds a last space, as this is over 2
                SUB ON_ERR - 1
                LD DE,keywords
                CALL PO_SEARCH
                JP 0C19h                        ; PO_TABLE, from its leading space on

keywords:       DEFB 80h
                DEFB "DELET", "E" + 80h
                DEFB "ON ER", "R" + 80h
                DEFB "STIC", "K" + 80h
                DEFB "SOUN", "D" + 80h
                DEFB "FRE", "E" + 80h
                DEFB "RESE", "T" + 80h

; PRINT and LPRINT set PLAIN_TEXT again, as programs POKE all of FLAGS to forget a key.
                redirect 1FD5h, start_print

start_print:    SET PLAIN_TEXT,(IY + FLAGS - ERR_NR)
                JP TEMPS

; Each code of a line that is listed or edited.
                redirect 18AFh, list_code

list_code:      BIT MID_STATEMENT,(IY + FLAGS - ERR_NR)
                JP NZ,OUT_CHAR
                CP ON_ERR                       ; another keyword follows, so the cursor stays K
                JR Z,list_keyword
                CP SOUND
                JR Z,list_command
                CP RESET
                JR Z,list_command
                CP DELETE
                JP NZ,OUT_CHAR
list_command:   SET MID_STATEMENT,(IY + FLAGS - ERR_NR)
list_keyword:   RES PLAIN_TEXT,(IY + FLAGS - ERR_NR)
                RST PRINT_A
                SET PLAIN_TEXT,(IY + FLAGS - ERR_NR)
                RET

; SKIP_OVER, which sets the carry for a code that the interpreter passes by, must stop at DELETE.
                patch 0083h
                JP skip_control
                patch_to 0086h

skip_control:   CP 10h
                JP NC,0086h
                CP DELETE
                RET Z
                SCF
                RET

; At the K cursor the DELETE key gives its keyword, unless it is being held to rub a line out.
                patch 1015h
                JP delete_key
                patch_to 1018h

delete_key:     BIT DELETE_HELD,(IY + FLAGX - ERR_NR)
                RES DELETE_HELD,(IY + FLAGX - ERR_NR)
                JR NZ,rub_out
                BIT L_CURSOR,(IY + FLAGS - ERR_NR)
                LD A,DELETE
                JP Z,ADD_CHAR
rub_out:        CALL ED_EDGE
                JP 1018h

; The end of K_REPEAT. HL points to the code of the key that repeats.
                patch 031Bh
                JP repeat_key
                patch_to 031Eh

repeat_key:     LD A,(HL)
                CP DELETE
                JP NZ,K_END
                SET DELETE_HELD,(IY + FLAGX - ERR_NR)
                JP K_END
