//! `falcon`: checks, formats, solves and generates Gold Falcon files, with no window and no system library.

mod check;
mod files;
mod fmt;
mod importing;
mod runs;
mod tombs;

use std::{
    io::{self, Write},
    path::PathBuf,
    process::ExitCode,
};

use clap::Parser;

#[derive(Parser)]
#[command(
    version,
    about,
    after_help = "Exit status: 0 if all is well, 1 for a finding, 2 for bad usage or an unreadable file."
)]
enum Command {
    /// Report the problems that the studio would show
    Check {
        /// Files, or folders to search
        #[arg(required = true)]
        paths: Vec<PathBuf>,
        /// Print one JSON object for each file
        #[arg(long)]
        json: bool,
    },
    /// Rewrite files as the studio would save them
    Fmt {
        /// Files, or folders to search
        #[arg(required = true)]
        paths: Vec<PathBuf>,
        /// Change nothing; name the files that would change
        #[arg(long)]
        check: bool,
    },
    /// Print each tomb's plan, as one line of JSON
    Plan {
        /// Tomb files, or folders to search
        #[arg(required = true)]
        tombs: Vec<PathBuf>,
    },
    /// Judge plans, one JSON object a line
    Solve {
        /// The file of plans, or - for standard input
        file: PathBuf,
        /// Leave out the way through and the route into a trap
        #[arg(long)]
        verdict_only: bool,
    },
    /// Make sound tombs from seeds
    Generate(tombs::Order),
    /// Have the bot play tombs, and print its time and deaths
    Autoplay(runs::Outing),
    /// Play recorded runs again, and check what they claim
    Verify {
        /// Run files, or folders to search
        #[arg(required = true)]
        runs: Vec<PathBuf>,
    },
    /// Turn a JSON level, tomb or collection of tombs of Outside's into our files
    Import(importing::Order),
    /// Print every kind of item and its settings, as Markdown
    Reference,
}

/// How a command went. The worst outcome among its files is its exit status.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    Well = 0,
    Finding = 1,
    Unreadable = 2,
}

fn main() -> ExitCode {
    let out = &mut io::stdout().lock();
    let outcome = match Command::parse() {
        Command::Check { paths, json } => check::run(&paths, json, out),
        Command::Fmt { paths, check } => fmt::run(&paths, check, out),
        Command::Plan { tombs } => tombs::plan(&tombs, out),
        Command::Solve { file, verdict_only } => tombs::solve(&file, verdict_only, out),
        Command::Generate(order) => tombs::generate(&order, out),
        Command::Autoplay(outing) => runs::autoplay(&outing, out),
        Command::Verify { runs } => runs::verify(&runs, out),
        Command::Import(order) => importing::run(&order, out),
        Command::Reference => {
            write!(out, "{}", common::level::reference::markdown()).map(|()| Outcome::Well)
        }
    };
    let outcome = outcome.unwrap_or_else(|error| {
        // A reader such as `head` that has seen enough is no news.
        if error.kind() != io::ErrorKind::BrokenPipe {
            eprintln!("falcon: {error}");
        }
        Outcome::Unreadable
    });
    ExitCode::from(outcome as u8)
}
