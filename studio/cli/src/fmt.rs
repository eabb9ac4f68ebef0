//! `falcon fmt`.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use common::{
    document::Document,
    level::Level,
    store::{self, Stamp, StoreError},
    tomb::Tomb,
};

use crate::{Outcome, files};

pub fn run(paths: &[PathBuf], only_check: bool, out: &mut impl Write) -> io::Result<Outcome> {
    let format = |path: &Path| {
        if Tomb::is_named(path) {
            format::<Tomb>(path, only_check)
        } else {
            format::<Level>(path, only_check)
        }
    };
    files::visit(paths, files::DOCUMENTS, |path| match format(path) {
        Ok(false) => Ok(Outcome::Well),
        Ok(true) if only_check => {
            writeln!(out, "{}: is not formatted", path.display()).map(|()| Outcome::Finding)
        }
        Ok(true) => writeln!(out, "{}: formatted", path.display()).map(|()| Outcome::Well),
        Err(error) => {
            eprintln!("{error}");
            Ok(Outcome::Unreadable)
        }
    })
}

/// Whether the file differed from its canonical form.
fn format<D: Document>(path: &Path, only_check: bool) -> Result<bool, StoreError> {
    let (document, stamp) = store::open::<D>(path)?;
    let differs = Stamp::of(document.write().as_bytes()) != stamp;
    if differs && !only_check {
        store::save(path, &document, Some(stamp))?;
    }
    Ok(differs)
}
