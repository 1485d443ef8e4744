//! Drives the built shared library as a frontend would. A module holds one topic.

mod support;

mod states;

mod content;
mod controls;
mod firmware;
mod hardware;
mod frontend;
mod frontend_info;
mod originals;
mod printer;
mod sound;
mod word_games;
