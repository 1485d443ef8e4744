; The machine code and graphics of Soko-Ban Line. Every program on the tape carries them in its REM.
; `cargo run --example soko-ban` packs them into soko-ban.bas.
;
; They share one screenful with the BASIC and the map, which leaves them one page of 256 bytes.
; They use only what every Spectrum and Timex ROM has in common: RST 16 and the system variables.

LAST_K      equ 23560
FLAGS       equ 1               ; from IY; a new key sets bit 5
NSPPC       equ 10              ; from IY; unless negative, the statement to jump to
UDG         equ 23675
ATTR_T      equ 23695

AT          equ 22
CURSOR_LEFT equ 8
UDG_A       equ 144

; In a 16K machine's RAM, above a TS2068's program, and such that no packed byte is a Timex keyword.
PAGE        equ 0x7800

; The board is 16 by 8 tiles, a byte each, drawn from this row of the screen down.
BOARD       equ PAGE + 256
TILES       equ 128
TOP_ROW     equ 3

; Bits 1 and 2 of a tile choose floor, box, wall or player. Bit 0 adds a goal, and turns a wall
; into the void outside.
BOX         equ 2
PLAYER      equ 6

SOLVED      equ 4

            org PAGE

; For the keys 6, 7, 8 and 9.
steps:      db -1, 1, 16, -16

; Makes the UDGs and draws the map. The unpacker jumps here, with H = HIGH PAGE and BC just past
; the map. Each of two passes mirrors the pictures in place and copies them out: first the right
; halves, as UDGs A to H, then the left, as I to P.
start:      ld de,(UDG)
pass:       ld l,LOW pictures
pixels:     ld a,1
mirror:     rr (hl)
            adc a,a
            jr nc,mirror
            ld (hl),a
            ld (de),a
            inc de
            inc l
            jr nz,pixels
            bit 6,e             ; the UDGs begin at xx58
            jr z,pass

; The map is read backwards. A character is a run of tiles: 24 + 8 * count + tile.
            ld hl,BOARD + TILES - 1
next_run:   dec bc
            ld a,(bc)
next_tile:  push af
            call put
            pop af
            dec l
            ret m
            sub 8
            cp 32
            jr nc,next_tile
            jr next_run

; Waits for a move and makes it. Returns the tile that was stepped on, from 0 to 3; or SOLVED; or
; over 200 for ENTER. For the key 0 it has BASIC begin its line again.
            if $ != 30767
            .error BASIC calls this as USR 30767
            endif
move:       ld hl,BOARD
            ld bc,TILES
            ld a,BOX
            cpir
            ld c,SOLVED
            ret nz

; The ROM's interrupt keeps a key for us, even if it is up again by now.
wait:       bit 5,(iy+FLAGS)
            jr z,wait
            res 5,(iy+FLAGS)
            ld a,(LAST_K)
            cp CURSOR_LEFT + 4
            jr nc,joystick
            add a,'6' - CURSOR_LEFT ; the four cursor keys are in the joystick's order
joystick:   sub '1'
            jr nc,direction
            inc a               ; 0 for the key 0; negative for ENTER, SPACE and so BREAK
            ld c,a
            ld (iy+NSPPC),a
            ret
direction:  sub '6' - '1'
            cp 4
            jr nc,wait
            ld l,a
            dec h
            ld e,(hl)           ; one step
            inc h

find:       inc l
            ld a,(hl)
            cp PLAYER
            jr c,find

            ld a,l
            add a,e
            ld l,a
            ld c,(hl)           ; the tile ahead
            add a,e
            ld l,a              ; the one beyond it
            ld a,c
            srl a
            jr z,walk
            or (hl)
            cp BOX
            jr nc,wait          ; a wall, or a box with no room
            call add_box
walk:       ld a,l
            sub e
            ld l,a
            ld a,c
            or PLAYER
            call put
            ld a,l
            sub e
            ld l,a              ; PLAYER + BOX wraps round to the floor that he leaves

add_box:    ld a,(hl)
            add a,BOX

; Makes the tile at HL the low bits of A, and prints it. Changes only A and D.
put:        and 7
            ld (hl),a
            push hl
            dec h
            or LOW colours
            ld l,a
            and UDG_A | 6
            ld d,a
            ld a,(hl)
            ld (ATTR_T),a
            pop hl
            call half

; Prints the upper or the lower half of a tile, as bit 0 of D says.
half:       ld a,AT
            rst 16
            ld a,l
            rrca
            rrca
            rrca
            xor d
            and 14
            xor d
            sub UDG_A - TOP_ROW
            rst 16
            ld a,l
            add a,a
            and 31
            rst 16
            ld a,d
            or 8
            rst 16
            ld a,d
            rst 16
            inc d

            if $ != PAGE + 0xB8
            .error put makes a UDG's code out of this address
            endif
colours:    ret                 ; ends half, and is the floor: a goal's picture, blue on blue
            ;   FBpppiii
            db %01001101        ; goal
            db %01001110        ; box
            db %01001100        ; box on a goal
            db %00010111        ; wall
            db %00000000        ; void
            db %01001111        ; player
            db %01001101        ; player on a goal

; The left halves, 16 rows each.
pictures:   db %00000000        ; goal
            db %00000000
            db %00000000
            db %00000011
            db %00001100
            db %00001000
            db %00010001
            db %00010011
            db %00010011
            db %00010001
            db %00001000
            db %00001100
            db %00000011
            db %00000000
            db %00000000
            db %00000000

            db %00000000        ; box
            db %01111111
            db %01011111
            db %01100000
            db %01100111
            db %01100011
            db %01101001
            db %01101100
            db %01101100
            db %01101001
            db %01100011
            db %01100111
            db %01100000
            db %01011111
            db %01111111
            db %00000000

            db %10000000        ; wall
            db %10000000
            db %10000000
            db %11111111
            db %00000001
            db %00000001
            db %00000001
            db %11111111
            db %10000000
            db %10000000
            db %10000000
            db %11111111
            db %00000001
            db %00000001
            db %00000001
            db %11111111

            db %00000111        ; player
            db %00001111
            db %00111111
            db %00000000
            db %00001101
            db %00001111
            db %00000110
            db %00000011
            db %00011100
            db %00111011
            db %01101111
            db %01101111
            db %00001111
            db %00001110
            db %00001110
            db %00011110

; The unpacker ends the REM, where BASIC calls it with its own address in BC. The page comes before
; it, backwards, in characters from 32 to 159, which LIST shows one to a cell: for every seven
; bytes, one character of their lowest bits and seven of the rest. Its own bytes can be listed too.
unpack:     ld hl,PAGE
next_bits:  dec bc
            ld a,(bc)
            scf                 ; marks the end of the seven bits
            adc a,a
            ld d,a
next_byte:  ld a,d
            add a,a
            jr z,next_bits
            ld d,a
            dec bc
            ld a,(bc)
            adc a,a
            add a,h
            ld (hl),a
            inc l
            jr nz,next_byte
            jp start
