//! Sends the `log` crate's records to the frontend.

use libretro_rs::sys::*;
use log::{Level, LevelFilter, Log, Metadata, Record};

use super::frontend::CText;
use super::globals;

struct ToFrontend;

pub fn start() {
    let mut interface = retro_log_callback { log: None };
    // SAFETY: the command fills in a `retro_log_callback`.
    unsafe { globals::frontend().ask(RETRO_ENVIRONMENT_GET_LOG_INTERFACE, &raw mut interface) };
    globals::change_frontend(|frontend| frontend.log = interface.log);
    // It fails only if this has been done already.
    let _ = log::set_logger(&ToFrontend);
    log::set_max_level(LevelFilter::Info);
}

impl Log for ToFrontend {
    fn enabled(&self, _: &Metadata<'_>) -> bool {
        true
    }

    fn log(&self, record: &Record<'_>) {
        let level = match record.level() {
            Level::Error => retro_log_level_RETRO_LOG_ERROR,
            Level::Warn => retro_log_level_RETRO_LOG_WARN,
            Level::Info => retro_log_level_RETRO_LOG_INFO,
            Level::Debug | Level::Trace => retro_log_level_RETRO_LOG_DEBUG,
        };
        if let Some(log) = globals::frontend().log {
            let text = CText::new(*record.args());
            // SAFETY: the format takes one C string, and gets one.
            unsafe { log(level, c"[TS2068] %s\n".as_ptr(), text.as_ptr()) };
        }
    }

    fn flush(&self) {}
}
