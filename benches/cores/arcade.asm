; What an action game does in each frame: it scrolls a band of the screen, moves
; sprites, cycles colours, reads the keys, and sounds the beeper and the AY.

MARK    equ 23728
SPRITES equ 12

        ld a,123
        ld (MARK),a
        ld hl,0                 ; ROM bytes serve as scenery
        ld de,$4000
        ld bc,$1800
        ldir
        ld de,$073C             ; voices A and B on
        call ay
        ld de,$080C
        call ay
        ld de,$090A
        call ay

frame:  ei
        halt
        ld hl,count
        inc (hl)
        call scroll
        call sprites
        call colours
        call keys
        call sound
        jr frame

; 16 lines, one pixel to the left.
scroll: ld de,$401F
        ld c,16
line:   ld h,d
        ld l,e
        ld b,32
        or a
shift:  rl (hl)
        dec l
        djnz shift
        ld a,(de)
        adc a,0
        ld (de),a
        call down
        dec c
        jr nz,line
        ret

; The screen address in DE, one line lower.
down:   inc d
        ld a,d
        and 7
        ret nz
        ld a,e
        add a,32
        ld e,a
        ret c
        ld a,d
        sub 8
        ld d,a
        ret

; Each is 16 by 8 pixels, drawn with XOR in the middle third.
sprites:
        ld ix,places
        ld c,SPRITES
sprite: ld a,(ix+0)
        add a,c
        ld (ix+0),a
        ld e,a
        ld d,$48
        ld hl,$3E08
        ld b,8
row:    ld a,(de)
        xor (hl)
        ld (de),a
        inc e
        ld a,(de)
        xor (hl)
        ld (de),a
        dec e
        inc hl
        inc d
        djnz row
        inc ix
        dec c
        jr nz,sprite
        ret

colours:
        ld a,(count)
        and $7F
        ld hl,$5A00
        ld de,$5A01
        ld bc,255
        ld (hl),a
        ldir
        ret

keys:   ld bc,$FEFE
half:   in a,(c)
        rlc b
        jr c,half
        ret

sound:  ld a,(count)
        or 64
        ld e,a
        ld d,0
        call ay
        ld d,2
        set 7,e
        call ay
        ld c,8
        ld a,1
click:  xor $10
        out ($FE),a
        ld b,40
        djnz $
        dec c
        jr nz,click
        ret

; Register D gets E. The benchmark defines the ports for each model.
ay:     ld bc,AY_SELECT
        out (c),d
        ld bc,AY_DATA
        out (c),e
        ret

count:  db 0
places: ds SPRITES
