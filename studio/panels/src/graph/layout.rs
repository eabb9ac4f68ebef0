//! Automatic layout: signals run left to right, and unconnected puzzles are packed side by side.
//!
//! Loops are cut at the link that closes them. Nothing recurses, and the work grows with the number
//! of nodes and wires, so any graph can be laid out.

use egui::{Pos2, Vec2, vec2};

pub const GAP: Vec2 = vec2(56.0, 16.0);
const GAP_BETWEEN_PUZZLES: Vec2 = vec2(72.0, 32.0);

/// The top left corner of each node. `wires` are pairs of indices into `sizes`. Rows of puzzles
/// are as wide as `page`, or wider if they would otherwise run on for many pages.
pub fn arrange(sizes: &[Vec2], wires: &[(usize, usize)], page: Vec2) -> Vec<Pos2> {
    let (columns, sources) = columns(sizes.len(), wires);
    let mut positions = vec![Pos2::ZERO; sizes.len()];
    let mut puzzles: Vec<(Vec<usize>, Vec2)> = (components(sizes.len(), wires).into_iter())
        .map(|mut nodes| {
            let size = arrange_puzzle(&mut nodes, &columns, &sources, sizes, &mut positions);
            (nodes, size + GAP_BETWEEN_PUZZLES)
        })
        .collect();
    puzzles.sort_by(|(_, a), (_, b)| b.y.total_cmp(&a.y).then(b.x.total_cmp(&a.x)));

    let area: f32 = puzzles.iter().map(|(_, size)| size.x * size.y).sum();
    let shelf_width =
        (page.x + GAP_BETWEEN_PUZZLES.x).max((area * page.x / page.y.max(1.0)).sqrt() / 2.0);
    let (mut corner, mut shelf_height) = (Vec2::ZERO, 0.0_f32);
    for (nodes, size) in puzzles {
        if corner.x + size.x > shelf_width {
            corner = vec2(0.0, corner.y + std::mem::take(&mut shelf_height));
        }
        for node in nodes {
            positions[node] += corner;
        }
        corner.x += size.x;
        shelf_height = shelf_height.max(size.y);
    }
    positions
}

/// The sets of nodes that wires join.
pub fn components(count: usize, wires: &[(usize, usize)]) -> Vec<Vec<usize>> {
    let neighbours = adjacency(
        count,
        wires
            .iter()
            .flat_map(|&(from, to)| [(from, to), (to, from)]),
    );
    let mut seen = vec![false; count];
    let mut first_visit = |node: usize| !std::mem::replace(&mut seen[node], true);
    let mut components = Vec::new();
    for start in 0..count {
        let mut component = Vec::from_iter(first_visit(start).then_some(start));
        let mut visited = 0;
        while let Some(&node) = component.get(visited) {
            component.extend(neighbours[node].iter().filter(|&&next| first_visit(next)));
            visited += 1;
        }
        components.extend((visited > 0).then_some(component));
    }
    components
}

fn adjacency(count: usize, wires: impl Iterator<Item = (usize, usize)>) -> Vec<Vec<usize>> {
    let mut lists = vec![Vec::new(); count];
    for (from, to) in wires {
        lists[from].push(to);
    }
    lists
}

/// Each node's column, and the nodes in earlier columns that are wired to it.
fn columns(count: usize, wires: &[(usize, usize)]) -> (Vec<usize>, Vec<Vec<usize>>) {
    let targets = adjacency(count, wires.iter().copied());
    let mut sources = adjacency(count, wires.iter().map(|&(from, to)| (to, from)));

    // In the reverse of the order a depth-first walk finishes nodes, only wires that close a loop point back.
    let mut finished = Vec::with_capacity(count);
    let mut seen = vec![false; count];
    for start in (0..count)
        .filter(|&node| sources[node].is_empty())
        .chain(0..count)
    {
        let mut path = Vec::from_iter(
            (!std::mem::replace(&mut seen[start], true)).then(|| (start, targets[start].iter())),
        );
        while let Some((node, untried)) = path.last_mut() {
            match untried.find(|&&next| !std::mem::replace(&mut seen[next], true)) {
                Some(&next) => path.push((next, targets[next].iter())),
                None => {
                    finished.push(*node);
                    path.pop();
                }
            }
        }
    }

    let mut columns = vec![usize::MAX; count];
    for &node in finished.iter().rev() {
        sources[node].retain(|&source| columns[source] != usize::MAX);
        columns[node] = sources[node]
            .iter()
            .map(|&source| columns[source] + 1)
            .max()
            .unwrap_or(0);
    }
    // A trigger stands next to the first thing it works.
    for node in (0..count).filter(|&node| sources[node].is_empty()) {
        let nearest = targets[node]
            .iter()
            .filter(|&&target| target != node)
            .map(|&target| columns[target])
            .min();
        columns[node] = nearest.unwrap_or(0).saturating_sub(1);
    }
    (columns, sources)
}

/// Places one puzzle's nodes from the origin, each level with its sources if there is room. Returns its size.
fn arrange_puzzle(
    nodes: &mut [usize],
    columns: &[usize],
    sources: &[Vec<usize>],
    sizes: &[Vec2],
    positions: &mut [Pos2],
) -> Vec2 {
    nodes.sort_by_key(|&node| columns[node]);
    let mut size = vec2(-GAP.x, 0.0);
    for column in nodes.chunk_by(|&a, &b| columns[a] == columns[b]) {
        let wanted_top = |node: usize| {
            let middles = sources[node]
                .iter()
                .map(|&source| positions[source].y + sizes[source].y / 2.0);
            (!sources[node].is_empty())
                .then(|| middles.sum::<f32>() / sources[node].len() as f32 - sizes[node].y / 2.0)
        };
        let mut column: Vec<_> = column
            .iter()
            .map(|&node| (wanted_top(node), node))
            .collect();
        column.sort_by(|(a, _), (b, _)| a.unwrap_or(f32::MAX).total_cmp(&b.unwrap_or(f32::MAX)));
        let (left, mut free_from) = (size.x + GAP.x, 0.0_f32);
        for (wanted, node) in column {
            positions[node] = Pos2::new(left, wanted.unwrap_or(0.0).max(free_from)).round();
            free_from = positions[node].y + sizes[node].y + GAP.y;
            size = size.max(positions[node].to_vec2() + sizes[node]);
        }
    }
    size
}
