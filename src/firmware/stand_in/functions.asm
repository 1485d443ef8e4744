; FREE and STICK.

; In place of the report for an operand that the Spectrum does not know. A = its code less AF.
                redirect 26EFh, timex_function

timex_function: CP LOW (STICK - 0AFh)
                JR Z,stick_function
                CP LOW (FREE - 0AFh)
                JP NZ,REPORT_C
                LD HL,(RAMTOP)
                LD DE,(STKEND)
                SBC HL,DE
                LD B,H
                LD C,L
                CALL SYNTAX_Z
                CALL NZ,STACK_BC
end_function:   RST NEXT_CHAR
                LD B,0                          ; the priority, should no operator follow
                JP S_NUMERIC

; STICK (1,player) is the direction, and STICK (2,player) the button.
stick_function: CALL S_2_COORD
                CALL NZ,read_stick
                JR end_function

read_stick:     CALL STK_TO_BC                  ; C = what to read, B = the player
                DEC C
                LD A,B
                DEC A
                OR C
                CP 2
                JR C,stick_chosen
                report INVALID_ARGUMENT

stick_chosen:   LD A,AY_JOYSTICKS
                OUT (PORT_AY_SELECT),A
                LD A,B                          ; address line 8 or 9 chooses the stick
                IN A,(PORT_AY_DATA)
                CPL
                DEC C
                JR Z,stick_button
                INC A                           ; all four directions at once count as none
                AND 0Fh
                JR Z,stick_result
                DEC A
                JR stick_result

stick_button:   RLCA
                AND 1
stick_result:   JP STACK_A
