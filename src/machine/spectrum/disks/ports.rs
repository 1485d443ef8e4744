//! How each disk controller is wired to the CPU.

use crate::chips::wd1793::Register;
use crate::machine::NO_TR_DOS;
use crate::machine::spectrum::board::Board;
use crate::machine::spectrum::paging::ROM_LOW_BIT;
use crate::media::disk::System;

const PLUS_3_LINES: u16 = 0xF002;
const PLUS_3_STATUS: u16 = 0x2000;
const PLUS_3_DATA: u16 = 0x3000;
/// Port 1FFD.
const PLUS_3_MOTOR: u8 = 0x08;

/// A0 and A1 select the Beta 128, A7 its own register, and A5 and A6 one of the WD1793's.
const BETA_LINES: u16 = 0x03;
const BETA_SYSTEM: u16 = 0x80;
const REGISTERS: [Register; 4] = [
    Register::Command,
    Register::Track,
    Register::Sector,
    Register::Data,
];
// Its own register.
const DRIVE: u8 = 0x03;
const NOT_RESET: u8 = 0x04;
const FIRST_SIDE: u8 = 0x10;
const UNUSED: u8 = 0x3F;

/// A fetch from this page of 48 BASIC, which holds only the font, brings TR-DOS in.
pub const DOS_ENTRIES: u8 = 0x3D;
const ROM_END: u16 = 0x4000;

/// A tune may hold a note for this long.
const FRAMES_OF_A_NOTE: u8 = 25;

impl Board<'_> {
    fn disk_time(&self, t: u32) -> u64 {
        self.disks.clock + u64::from(t)
    }

    /// Call only on a machine that has a drive.
    pub fn read_disk_port(&mut self, port: u16, t: u32) -> Option<u8> {
        let (now, disks) = (self.disk_time(t), &mut *self.disks);
        if self.model.drive() == Some(System::Plus3) {
            disks.upd765.motor_is_on = self.latches.port_1ffd & PLUS_3_MOTOR != 0;
            return match port & PLUS_3_LINES {
                PLUS_3_STATUS => Some(disks.upd765.read_status(now)),
                PLUS_3_DATA => Some(disks.upd765.read_data(now, self.drive)),
                _ => None,
            };
        }
        (disks.dos_is_paged && port & BETA_LINES == BETA_LINES).then(|| {
            if port & BETA_SYSTEM == 0 {
                return (disks.wd1793).read(REGISTERS[usize::from(port >> 5 & 3)], now, self.drive);
            }
            let [interrupts, requests_data] = disks.wd1793.lines(now, self.drive).map(u8::from);
            interrupts << 7 | requests_data << 6 | UNUSED
        })
    }

    /// Call only on a machine that has a drive.
    pub fn write_disk_port(&mut self, port: u16, value: u8, t: u32) {
        let (now, disks) = (self.disk_time(t), &mut *self.disks);
        if self.model.drive() == Some(System::Plus3) && port & PLUS_3_LINES == PLUS_3_DATA {
            disks.upd765.motor_is_on = self.latches.port_1ffd & PLUS_3_MOTOR != 0;
            disks.upd765.write_data(now, value, self.drive);
            disks.has_worked |= disks.upd765.is_at_work(now);
        } else if disks.dos_is_paged && port & BETA_LINES == BETA_LINES {
            let chip = &mut disks.wd1793;
            if port & BETA_SYSTEM == 0 {
                let register = REGISTERS[usize::from(port >> 5 & 3)];
                chip.write(register, value, now, self.drive);
            } else {
                chip.lines(now, self.drive);
                (chip.side, chip.has_no_drive) =
                    ((value & FIRST_SIDE == 0).into(), value & DRIVE != 0);
                if value & NOT_RESET == 0 {
                    chip.reset(now, self.drive);
                }
            }
            disks.has_worked |= chip.is_at_work(now, self.drive);
        }
    }

    /// Whether the Beta 128 may act on a fetch from this address.
    #[inline(always)]
    pub fn may_switch_dos(&self, address: u16) -> bool {
        self.disks.dos_is_paged || address.to_be_bytes()[0] == DOS_ENTRIES
    }

    /// Returns whether the fetch is from the stand-in, which has no code to run.
    #[cold]
    #[inline(never)]
    pub fn switch_dos(&mut self, address: u16) -> bool {
        let has_basic = self.latches.port_7ffd & ROM_LOW_BIT != 0;
        let may_enter = has_basic && self.model.drive() == Some(System::TrDos);
        let is_paged = address < ROM_END && (self.disks.dos_is_paged || may_enter);
        self.page_dos(is_paged);
        is_paged && self.memory.view().peek(0) == NO_TR_DOS
    }

    pub fn page_dos(&mut self, is_paged: bool) {
        if std::mem::replace(&mut self.disks.dos_is_paged, is_paged) != is_paged {
            self.follow_paging();
        }
    }

    /// A program that plays a tune while it loads is not to be hurried.
    pub fn end_disk_frame(&mut self, end: u32) {
        let (now, disks) = (self.disk_time(end), &mut *self.disks);
        let tune = crc32fast::hash(self.sound.ay_registers());
        disks.music_frames = match std::mem::replace(&mut disks.tune, tune) == tune {
            true => disks.music_frames.saturating_sub(1),
            false => FRAMES_OF_A_NOTE,
        };
        let is_at_work = std::mem::take(&mut disks.has_worked)
            | disks.upd765.is_at_work(now)
            | disks.wd1793.is_at_work(now, self.drive);
        self.drive.end_frame(is_at_work && disks.music_frames == 0);
        disks.clock = now;
    }
}
