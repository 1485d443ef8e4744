//! Drives the built shared library as a frontend would. A module holds one topic.

mod support;

mod states;

mod content;
mod controls;
mod firmware;
mod frontend;
mod frontend_info;
mod hardware;
mod originals;
mod printer;
mod sound;
mod tape;
mod word_games;
