//! `falcon import`.

use std::{
    collections::BTreeSet,
    io::{self, Write},
    path::{Path, PathBuf},
};

use common::{
    document::Document,
    level::Level,
    library::{Shelved, plain_name},
    number::counted,
    store::{self, Stamp},
    tomb::Tomb,
};
use import::Work;
use serde_json::json;

use crate::{Outcome, tombs::refused};

#[derive(clap::Args)]
pub struct Order {
    /// A level, a tomb or a collection of tombs, as Outside saves them
    file: PathBuf,
    /// A .level.ron or .tomb.ron file to write, or else a folder
    #[arg(long, value_name = "PATH")]
    out: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(order: &Order, out: &mut impl Write) -> io::Result<Outcome> {
    let imported = match import::open(&order.file) {
        Ok(imported) => imported,
        Err(error) => return refused(error),
    };
    let mut taken = BTreeSet::new();
    let files: Result<Vec<_>, _> = (imported.works.iter())
        .map(|work| match work {
            Work::Level(level) => file_for(&**level, &order.out, &mut taken),
            Work::Tomb(tomb) => file_for(&**tomb, &order.out, &mut taken),
        })
        .collect();
    // Every file is looked at before any is written.
    let files = match files {
        Ok(files) => files,
        Err(why) => return refused(why),
    };
    for (path, text) in &files {
        if let Err(error) = store::replace(path, text.as_bytes()) {
            return refused(error);
        }
    }
    if order.json {
        let report = json!({ "items": imported.items, "unknown": imported.unknown, "losses": imported.losses });
        return writeln!(out, "{report}").map(|()| Outcome::Well);
    }
    let noun = if matches!(imported.works[..], [Work::Level(_)]) {
        "item"
    } else {
        "room"
    };
    writeln!(
        out,
        "{}: {}",
        order.file.display(),
        counted(imported.items, noun)
    )?;
    for line in imported.findings() {
        writeln!(out, "{line}")?;
    }
    for (path, _) in &files {
        writeln!(out, "Wrote {}", path.display())?;
    }
    Ok(Outcome::Well)
}

/// Where a document goes and its text, if nothing else is there.
fn file_for<D: Shelved>(
    document: &D,
    out: &Path,
    taken: &mut BTreeSet<String>,
) -> Result<(PathBuf, String), String> {
    let is_a_file = Level::is_named(out) || Tomb::is_named(out);
    let name = plain_name(document.title());
    let path = if is_a_file {
        out.into()
    } else {
        out.join(name + D::ENDING)
    };
    let (text, shown) = (document.write(), path.display().to_string());
    let is_other_work = || {
        store::read(&path).map_or(true, |bytes| {
            Stamp::of(&bytes) != Stamp::of(text.as_bytes())
        })
    };
    if !D::is_named(&path) {
        Err(format!(
            "{shown}: the name of this file must end in {}",
            D::ENDING
        ))
    } else if !taken.insert(shown.to_lowercase()) {
        Err(format!(
            "{shown}: two tombs would go there; give a folder, and each tomb a name of its own"
        ))
    } else if store::exists(&path) && is_other_work() {
        Err(format!("{shown}: holds other work; move it away first"))
    } else if text.len() > common::text::MAX_FILE_BYTES {
        Err(store::StoreError::TooLarge { path }.to_string())
    } else {
        Ok((path, text))
    }
}
