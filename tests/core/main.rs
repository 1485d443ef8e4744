//! Drives the built shared library as a frontend would. A module holds one topic.

mod support;

mod content;
mod originals;
