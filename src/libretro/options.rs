//! The core options.

use super::Frontend;
use crate::emulator::Settings;
use crate::firmware::TimexFirmware;
use crate::model::Model;

pub fn declare(_frontend: &Frontend) {}

/// Port types are not options: the caller fills them in.
pub fn read(frontend: &Frontend) -> Settings {
    let is = |key, wanted: &str| frontend.option(key, |value| Some(value == wanted)) == Some(true);
    let mut settings = Settings {
        model: frontend.option(c"ts2068_model", |value| {
            Model::ALL
                .into_iter()
                .find(|model| model.spec().key == value)
        }),
        ..Settings::default()
    };
    if is(c"ts2068_firmware", "stand-in") {
        settings.firmware = TimexFirmware::StandIn;
    } else if is(c"ts2068_firmware", "spectrum") {
        settings.firmware = TimexFirmware::Spectrum;
    }
    settings.hardware.fast_load = !is(c"ts2068_fast_load", "disabled");
    settings.hardware.issue_2 = is(c"ts2068_issue2", "enabled");
    settings.hardware.extra_ay = is(c"ts2068_ay_48k", "enabled");
    settings.hardware.ulaplus = is(c"ts2068_ulaplus", "enabled");
    settings
}
