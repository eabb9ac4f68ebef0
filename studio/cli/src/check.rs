//! `falcon check`.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use common::{
    document::Document,
    id::Id,
    level::Level,
    number::counted,
    problem::Severity,
    store::{self, StoreError},
    text,
};
use serde::Serialize;
use serde_json::json;

use crate::{Outcome, files};

#[derive(Serialize)]
struct Finding {
    severity: Severity,
    line: Option<usize>,
    id: Option<Id>,
    message: String,
}

pub fn run(paths: &[PathBuf], as_json: bool, out: &mut impl Write) -> io::Result<Outcome> {
    let (mut file_count, mut errors, mut warnings) = (0, 0, 0);
    let outcome = files::visit(paths, |path| {
        file_count += 1;
        let file = path.display().to_string();
        let findings = match findings::<Level>(path) {
            Ok(findings) => findings,
            Err(error) => {
                errors += 1;
                if as_json {
                    writeln!(
                        out,
                        "{}",
                        json!({"file": file, "unreadable": error.to_string(), "problems": []})
                    )?;
                }
                eprintln!("{error}");
                return Ok(Outcome::Unreadable);
            }
        };
        if as_json {
            writeln!(
                out,
                "{}",
                json!({"file": file, "unreadable": null, "problems": findings})
            )?;
        } else {
            for Finding {
                severity,
                line,
                message,
                ..
            } in &findings
            {
                let line = line.map(|line| format!(":{line}")).unwrap_or_default();
                writeln!(out, "{file}{line}: {severity}: {message}")?;
            }
        }
        let errors_here = findings
            .iter()
            .filter(|finding| finding.severity == Severity::Error)
            .count();
        errors += errors_here;
        warnings += findings.len() - errors_here;
        Ok(if errors_here > 0 {
            Outcome::Finding
        } else {
            Outcome::Well
        })
    })?;
    if !as_json {
        let [files, errors, warnings] = [
            (file_count, "file"),
            (errors, "error"),
            (warnings, "warning"),
        ]
        .map(|(n, noun)| counted(n, noun));
        writeln!(out, "{files}: {errors}, {warnings}")?;
    }
    Ok(outcome)
}

fn findings<D: Document>(path: &Path) -> Result<Vec<Finding>, StoreError> {
    let bytes = store::read(path)?;
    let problems = store::parse::<D>(path, &bytes)?.problems();
    let lines = text::lines_of_ids(&text::decode(&bytes).unwrap_or_default());
    let findings = problems.into_iter().map(|problem| Finding {
        severity: problem.severity,
        line: problem.place.and_then(|id| lines.get(&id).copied()),
        id: problem.place,
        message: problem.message,
    });
    Ok(findings.collect())
}
