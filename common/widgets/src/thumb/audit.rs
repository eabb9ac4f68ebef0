//! Measures the thumb rules on what a pass drew.

use egui::{Context, Rect, Shape, epaint::ClippedShape};

use super::{EDGE, GAP, SMALL, TARGET, mark, unit};

/// For rounding to pixels.
const SLACK: f32 = 0.6;

/// Each rule that the last pass broke, in words. `shapes` are that pass's output.
///
/// Targets are at least [`TARGET`] square and [`GAP`] apart, writing is at least [`SMALL`] and is not
/// written over, and both keep clear of the edges. Anything clickable that is not of this kit is a
/// fault too, since a gamepad cannot reach it.
pub fn audit(ctx: &Context, shapes: &[ClippedShape]) -> Vec<String> {
    let (whole, mut faults) = (ctx.viewport_rect(), Vec::new());
    let safe = whole.shrink2(EDGE).expand(SLACK);
    if (unit(whole.size()) - 1.0).abs() > 0.002 {
        faults.push(format!(
            "a point is not a unit: the screen is {}",
            whole.size()
        ));
    }
    let targets: Vec<_> = mark::state(ctx, |state| state.targets().cloned().collect());
    for (index, target) in targets.iter().enumerate() {
        let name = &target.name;
        if target.rect.size().min_elem() < TARGET - SLACK {
            faults.push(format!("{name} is only {}", target.rect.size()));
        }
        if !target.seen.is_positive() {
            continue;
        }
        if !safe.contains_rect(target.seen) {
            faults.push(format!("{name} is at the edge: {}", target.seen));
        }
        let is_near =
            |other: Rect| other.is_positive() && overlap(target.seen.expand(GAP - SLACK), other);
        for other in targets[..index].iter().filter(|other| is_near(other.seen)) {
            faults.push(format!("{name} is too near {}", other.name));
        }
    }
    ctx.viewport(|viewport| {
        let layers = viewport.prev_pass.widgets.layers();
        let is_open = |layer| targets.iter().any(|target| target.layer == layer);
        let widgets = layers
            .filter(|(layer, _)| is_open(**layer))
            .flat_map(|(_, widgets)| widgets);
        // What is also dragged is a surface, such as a map or a text field.
        let strays = widgets.filter(|widget| {
            widget.sense.senses_click()
                && widget.sense.is_focusable()
                && !widget.sense.senses_drag()
        });
        faults.extend(strays.map(|widget| format!("what is at {} is not of the kit", widget.rect)));
    });

    let mut lines = Vec::new();
    for clipped in shapes {
        gather(&clipped.shape, clipped.clip_rect, whole, &mut lines);
    }
    for (index, (text, size, rect)) in lines.iter().enumerate() {
        if *size < SMALL - 0.01 {
            faults.push(format!("“{text}” is written at {size}"));
        }
        if !safe.expand(10.0).contains_rect(*rect) {
            faults.push(format!("“{text}” is at the edge: {rect}"));
        }
        for (other, ..) in lines[..index]
            .iter()
            .filter(|line| overlap(line.2, rect.shrink(2.0)))
        {
            faults.push(format!("“{text}” is written over “{other}”"));
        }
    }
    faults
}

fn overlap(a: Rect, b: Rect) -> bool {
    a.intersect(b).is_positive()
}

/// The writing that can be seen: its words, size and place.
fn gather(shape: &Shape, clip: Rect, whole: Rect, lines: &mut Vec<(String, f32, Rect)>) {
    match shape {
        Shape::Vec(shapes) => (shapes.iter()).for_each(|shape| gather(shape, clip, whole, lines)),
        Shape::Rect(shape) if shape.rect.contains_rect(whole) && shape.fill.a() > 0 => {
            lines.clear()
        }
        Shape::Rect(shape) if shape.fill.is_opaque() => {
            lines.retain(|line| !overlap(line.2, shape.rect.intersect(clip)));
        }
        Shape::Text(text) if text.galley.mesh_bounds.is_positive() => {
            let sizes = text
                .galley
                .job
                .sections
                .iter()
                .map(|section| section.format.font_id.size);
            let rect = text.visual_bounding_rect().intersect(clip);
            if rect.is_positive() {
                lines.push((
                    text.galley.text().into(),
                    sizes.fold(f32::MAX, f32::min),
                    rect,
                ));
            }
        }
        _ => {}
    }
}
