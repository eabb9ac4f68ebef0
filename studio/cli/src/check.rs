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
    problem::{Problem, Severity},
    store::{self, StoreError},
    text,
    tomb::{
        Tomb,
        report::Report,
        solver::{Budget, Verdict},
    },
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
    let outcome = files::visit(paths, files::DOCUMENTS, |path| {
        file_count += 1;
        let file = path.display().to_string();
        let checked = if Tomb::is_named(path) {
            check(path, judge)
        } else {
            check(path, |level: &Level| (level.problems(), None))
        };
        let (findings, verdict) = match checked {
            Ok(checked) => checked,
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
            let mut result = json!({"file": file, "unreadable": null, "problems": findings});
            if let Some(verdict) = verdict {
                result["verdict"] = json!(verdict);
            }
            writeln!(out, "{result}")?;
        } else {
            for Finding {
                severity,
                line,
                message,
                ..
            } in &findings
            {
                let line = line.map(|line| format!(":{line}")).unwrap_or_default();
                // A name from the file must not steer the terminal, or pass for another line.
                let message = message.replace(char::is_control, " ");
                writeln!(out, "{file}{line}: {severity}: {message}")?;
            }
            if findings.is_empty() && verdict == Some(Verdict::Sound) {
                writeln!(out, "{file}: sound")?;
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

fn judge(tomb: &Tomb) -> (Vec<Problem<Tomb>>, Option<Verdict>) {
    let report = Report::of(tomb, Budget::STANDARD);
    (report.problems(), report.verdict)
}

/// What `examine` finds in a file, with the verdict if it is a tomb.
fn check<D: Document>(
    path: &Path,
    examine: impl Fn(&D) -> (Vec<Problem<D>>, Option<Verdict>),
) -> Result<(Vec<Finding>, Option<Verdict>), StoreError> {
    let bytes = store::read(path)?;
    let (problems, verdict) = examine(&store::parse(path, &bytes)?);
    let lines = text::lines_of_ids(&text::decode(&bytes).unwrap_or_default());
    let findings = problems.into_iter().map(|problem| Finding {
        severity: problem.severity,
        line: problem.place.and_then(|id| lines.get(&id).copied()),
        id: problem.place,
        message: problem.message,
    });
    Ok((findings.collect(), verdict))
}
