//! Drives the built shared library as a frontend would. A module holds one topic.

mod support;

mod states;

mod content;
mod controls;
mod firmware;
mod host_keyboard;
mod options;
mod originals;
mod overlay;
mod word_games;
