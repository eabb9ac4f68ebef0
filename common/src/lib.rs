//! What levels and tombs are: files, edits, signals and checks.
