//! The solver's report: the verdict, its causes and repairs, and a walk through the tomb.

use common::{
    document::Edit,
    number::counted,
    tomb::{
        Tomb,
        faults::Note,
        report::{Report, Walkthrough},
        solver::Verdict,
    },
};
use egui::{
    AtomExt, Button, CollapsingHeader, Color32, Label, RichText, ScrollArea, Sense, Slider, Ui,
};

use super::{Action, Playback, Route};
use crate::{
    controls, icons,
    probe::{self, Probed},
    theme::{self, GAP, ROW_HEIGHT},
};

/// Narrower than this, the findings and the steps go one above the other.
const TWO_COLUMNS: f32 = 560.0;
/// More than this many parts that are never needed are folded away, to leave room for the steps.
const FEW: usize = 2;

/// The repairs found so far, and whether more are being looked for.
#[derive(Clone, Copy)]
pub struct Offers<'a> {
    pub repairs: &'a [Edit<Tomb>],
    pub is_searching: bool,
}

impl Offers<'_> {
    /// What to say under the repairs, if anything.
    pub fn remark(&self, report: &Report) -> Option<&'static str> {
        match (self.is_searching, self.repairs.is_empty()) {
            (true, _) => Some("Looking…"),
            (false, false) => None,
            _ if report.faults.is_empty() => Some("No single edit was found that would do."),
            _ => Some("Mend what cannot be built first."),
        }
    }
}

/// A report's headline: an icon, a word or two, and their colour.
pub fn headline(report: Option<&Report>) -> (&'static str, &'static str, Color32) {
    let Some(report) = report else {
        return (icons::HOURGLASS, "Checking…", theme::TEXT_WEAK);
    };
    match report.verdict {
        Some(Verdict::Sound) | None if !report.faults.is_empty() => {
            (icons::WALL, "Cannot be built", theme::ERROR)
        }
        Some(Verdict::Sound) => (icons::CHECK_CIRCLE, Verdict::Sound.label(), theme::GOOD),
        Some(verdict @ (Verdict::Stuck | Verdict::Unfinishable)) => {
            (icons::X_CIRCLE, verdict.label(), theme::ERROR)
        }
        other => (
            icons::WARNING,
            other.unwrap_or(Verdict::Undecided).label(),
            theme::WARNING,
        ),
    }
}

/// `report` is none while it is being worked out: an old one is never shown.
pub fn show(
    ui: &mut Ui,
    report: Option<&Report>,
    offers: Offers,
    playback: &mut Playback,
) -> Vec<Action> {
    let mut actions = Vec::new();
    let findings = |ui: &mut Ui| {
        let (icon, word, colour) = headline(report);
        ui.label(
            RichText::new(format!("{icon} {word}"))
                .heading()
                .color(colour),
        )
        .probed(ui, format_args!("verdict:{word}"));
        report
            .into_iter()
            .for_each(|report| findings_ui(ui, report, offers, &mut actions));
    };
    let scroll = |name| ScrollArea::vertical().id_salt(name).auto_shrink(false);
    let mut walk = |ui: &mut Ui, report| {
        let wants_step = scrubber_ui(ui, report, playback);
        scroll("steps").show(ui, |ui| steps_ui(ui, report, playback, wants_step));
    };
    match report.filter(|report| report.way.is_some()) {
        Some(report) if ui.available_width() >= TWO_COLUMNS => ui.columns_const(|[left, right]| {
            left.vertical(|ui| scroll("findings").show(ui, findings));
            walk(right, report);
        }),
        Some(report) => {
            let most = ui.available_height() * 0.65;
            scroll("findings")
                .max_height(most)
                .auto_shrink([false, true])
                .show(ui, findings);
            ui.separator();
            walk(ui, report);
        }
        None => drop(scroll("findings").show(ui, findings)),
    }
    actions
}

fn findings_ui(ui: &mut Ui, report: &Report, offers: Offers, actions: &mut Vec<Action>) {
    ui.add(Label::new(RichText::new(unbroken(&report.sentence)).color(theme::TEXT_STRONG)).wrap());
    notes_ui(ui, "", &report.causes, actions);
    repairs_ui(ui, report, offers, actions);
    notes_ui(ui, "Cannot be built", &report.faults, actions);
    if let Some(length) = length(report) {
        ui.add_space(GAP / 2.0);
        ui.add(Label::new(RichText::new(length).weak()).wrap())
        .on_hover_text(
            "Backtracking counts the times he walks into a room again before he has the falcon.",
        );
    }
    match report.needless.len() {
        ..=FEW => notes_ui(ui, "Never needed", &report.needless, actions),
        count => {
            let fold = CollapsingHeader::new(format!("Never needed: {count}"))
                .id_salt("needless")
                .show_unindented(ui, |ui| notes_ui(ui, "", &report.needless, actions));
            probe::mark(ui, "fold:Never needed", fold.header_response.rect);
        }
    }
}

/// How long the way through is, in words.
pub fn length(report: &Report) -> Option<String> {
    let way = report.way.as_ref()?;
    let which = if report.is_shortest {
        "Shortest way"
    } else {
        "A way through"
    };
    Some(format!(
        "{which}: {}. Backtracking: {}.",
        counted(way.steps(), "step"),
        counted(way.backtracking, "step")
    ))
}

/// Keeps a room's number on the same line as its name.
pub fn unbroken(words: &str) -> String {
    let pieces = words
        .split_inclusive(' ')
        .map(|piece| match piece.strip_suffix(' ') {
            Some(number) if number.parse::<u8>().is_ok() => format!("{number}\u{a0}"),
            _ => piece.into(),
        });
    pieces.collect()
}

/// Sentences that go to their place when clicked.
fn notes_ui(ui: &mut Ui, heading: &str, notes: &[Note], actions: &mut Vec<Action>) {
    if !heading.is_empty() && !notes.is_empty() {
        controls::heading(ui, heading);
    }
    for note in notes {
        let line = ui.horizontal_top(|ui| {
            ui.label(RichText::new(icons::ARROW_BEND_DOWN_RIGHT).color(theme::TEXT_FAINT));
            ui.add(
                Label::new(unbroken(&note.words))
                    .wrap()
                    .sense(Sense::click()),
            )
        });
        let line = line
            .inner
            .on_hover_cursor(egui::CursorIcon::PointingHand)
            .probed(ui, format_args!("note:{}", note.words));
        actions.extend(note.place.filter(|_| line.clicked()).map(Action::Reveal));
    }
}

fn repairs_ui(ui: &mut Ui, report: &Report, offers: Offers, actions: &mut Vec<Action>) {
    if !report.needs_repair() {
        return;
    }
    controls::heading(ui, "Repairs that make it sound");
    for repair in offers.repairs {
        let button = Button::new((
            RichText::new(icons::WRENCH).color(theme::GOOD),
            unbroken(&repair.label).atom_shrink(true),
        ))
        .wrap()
        .min_size([ui.available_width(), ROW_HEIGHT].into());
        if ui
            .add(button)
            .probed(ui, format_args!("repair:{}", repair.label))
            .clicked()
        {
            actions.push(Action::Edit(Ok(repair.clone())));
        }
    }
    if let Some(remark) = offers.remark(report) {
        ui.weak(remark);
    }
}

/// The choice of route and the controls that walk it. Returns whether they moved to another step.
fn scrubber_ui(ui: &mut Ui, report: &Report, playback: &mut Playback) -> bool {
    let Some((route, walkthrough)) = playback.walkthrough(report) else {
        return false;
    };
    let (before, last) = (playback.at, walkthrough.steps());
    if report.trap.is_some() {
        ui.horizontal_wrapped(|ui| {
            for (choice, label) in [(Route::Trap, "Into the trap"), (Route::Way, "Way through")] {
                if ui
                    .selectable_label(route == choice, label)
                    .probed(ui, format_args!("route:{label}"))
                    .clicked()
                {
                    *playback = Playback {
                        route: choice,
                        at: Some(0.0),
                        is_playing: false,
                    };
                }
            }
        });
    }
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let mut step = playback.at.map_or(0, |at| at as usize);
        let (icon, name) = if playback.is_playing {
            (icons::PAUSE, "Pause")
        } else {
            (icons::PLAY, "Walk it")
        };
        if controls::icon_button(ui, icon, name, playback.is_playing).clicked() {
            playback.is_playing = !playback.is_playing;
            playback.at = Some(if step == last { 0.0 } else { step as f32 });
        }
        let back = controls::icon_button(ui, icons::CARET_LEFT, "Step back", false).clicked();
        let on = controls::icon_button(ui, icons::CARET_RIGHT, "Step on", false).clicked();
        ui.spacing_mut().slider_width =
            (ui.available_size_before_wrap().x - 3.5 * ROW_HEIGHT).max(ROW_HEIGHT);
        let slider = ui
            .add(
                Slider::new(&mut step, 0..=last)
                    .show_value(false)
                    .trailing_fill(true),
            )
            .probed(ui, "scrubber");
        if back || on || slider.changed() {
            step = (step + usize::from(on))
                .saturating_sub(usize::from(back))
                .min(last);
            (playback.at, playback.is_playing) = (Some(step as f32), false);
        }
        ui.add_sized(
            [2.2 * ROW_HEIGHT, ROW_HEIGHT],
            Label::new(RichText::new(format!("{step} / {last}")).small().weak()).extend(),
        );
        if playback.at.is_some()
            && controls::icon_button(ui, icons::X, "Clear the walk", false).clicked()
        {
            (playback.at, playback.is_playing) = (None, false);
        }
    });
    playback.is_playing || playback.at != before
}

fn steps_ui(ui: &mut Ui, report: &Report, playback: &mut Playback, wants_step: bool) {
    let Some((route, Walkthrough { moments, .. })) = playback.walkthrough(report) else {
        return;
    };
    ui.spacing_mut().item_spacing.y = 0.0;
    for (index, moment) in moments.iter().enumerate() {
        let is_fatal = route == Route::Trap && index + 1 == moments.len();
        let (icon, icon_colour) = if is_fatal {
            (icons::SKULL, theme::ERROR)
        } else {
            (icons::of_step(moment.step), theme::TEXT_WEAK)
        };
        let is_selected = playback.at.is_some_and(|at| at.ceil() as usize == index);
        let row = controls::ListRow {
            icon_colour,
            is_selected,
            wraps: true,
            ..controls::ListRow::new(icon, &unbroken(&moment.words))
        }
        .show(ui);
        probe::mark(ui, format_args!("step:{index}"), row.rect);
        if is_selected && wants_step {
            row.scroll_to_me(None);
        }
        if row.clicked() {
            (playback.at, playback.is_playing) = (Some(index as f32), false);
        }
    }
}
