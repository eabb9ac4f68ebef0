//! Checks and formats Gold Falcon files from the command line.
