//! The programs as they were published, which are outside test data.
