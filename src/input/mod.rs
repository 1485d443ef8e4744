//! The input module.
