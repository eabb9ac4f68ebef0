//! Tombs: their files, edits, rules of building, generators, solver, reports and repairs.

mod building;
mod edits;
mod files;
mod generators;
mod random_edits;
mod reports;
mod solver;
mod times;

use common::{
    document::Document,
    id::Id,
    tomb::{Tomb, report::Report, solver::Budget},
};

/// A small sound tomb with a side room, whose ids are words:
///
/// ```text
/// in - one - two - end
///       |
///      side
/// ```
const FORK: &str = r#"Tomb(
    version: 1,
    shape: Branching,
    rooms: [
        (id: "end", at: (3, 0), inside: (role: Burial)),
        (id: "in", inside: (role: Entrance)),
        (id: "one", at: (1, 0)),
        (id: "side", at: (1, 1), inside: (role: Hall)),
        (id: "two", at: (2, 0), inside: (role: Antechamber)),
    ],
    ways: [
        (id: "door", kind: Doorway, from: "two", to: "end", opened_by: ["fire"]),
        (id: "entry", kind: Stairs, from: "in", to: "one"),
        (id: "main", kind: Doorway, from: "one", to: "two"),
        (id: "turn", kind: Doorway, from: "one", to: "side"),
    ],
    things: [
        (id: "torch", kind: Torch, room: "side"),
    ],
    switches: [
        (id: "fire", kind: Brazier, room: "two"),
    ],
)
"#;

/// [`FORK`] with some of its text replaced.
fn fork_text(changes: &[(&str, &str)]) -> String {
    changes.iter().fold(FORK.to_owned(), |text, (old, new)| {
        assert!(text.contains(old), "{old}");
        text.replacen(old, new, 1)
    })
}

fn fork(changes: &[(&str, &str)]) -> Tomb {
    Tomb::read(fork_text(changes).as_bytes()).unwrap()
}

fn id(word: &str) -> Id {
    word.parse().unwrap()
}

fn report(tomb: &Tomb) -> Report {
    Report::of(tomb, Budget::STANDARD)
}
