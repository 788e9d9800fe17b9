//! Joins the islands of an inverted mask with the shortest bridges.

use std::cmp::{Ordering, Reverse};
use std::collections::{HashMap, VecDeque};

use mazehost_plugin_api::harness::{Board, UnionFind};

use super::regions::Regions;
use crate::maze::Tiling;
use crate::problem::{Notice, NoticeKind};
use crate::text::counted;

/// The owner of a cell that no island has reached yet.
const UNCLAIMED: u32 = u32::MAX;
/// The owner of an index that is no cell of the grid.
const BORDER: u32 = u32::MAX - 1;

/// A place where the growth of two islands meets. Bridges are ordered by length, and then by place.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Bridge {
    length: u32,
    /// The two cells that meet, one from each island.
    middle: [usize; 2],
}

/// Which of several equally short bridges is built.
#[derive(Clone, Copy)]
pub(super) enum Bridging {
    Topmost,
    /// The middle one, which leaves the corners of both islands as they are.
    #[cfg_attr(not(feature = "text-outlines"), expect(dead_code, reason = "only letters need it"))]
    Midway,
}

impl Bridging {
    /// Of the shortest bridges between each two islands, the one to build. The best come first.
    fn choose(self, meetings: impl Iterator<Item = Vec<Bridge>>) -> Vec<Bridge> {
        let choose = |mut shortest: Vec<Bridge>| {
            shortest.sort_unstable();
            match self {
                Self::Topmost => (0, shortest[0]),
                Self::Midway => (shortest.len(), shortest[shortest.len() / 2]),
            }
        };
        let mut chosen: Vec<_> = meetings.map(choose).collect();
        chosen.sort_unstable_by_key(|&(breadth, bridge)| (bridge.length, Reverse(breadth), bridge));
        chosen.into_iter().map(|(_, bridge)| bridge).collect()
    }
}

/// Opens bridges until `board` is in one piece. A notice tells of them, and calls the board `what`.
///
/// All islands grow at once. Where two meet lies a possible bridge, and the shortest are built first.
pub(super) fn join_islands(
    tiling: Tiling,
    board: Board,
    bridging: Bridging,
    what: &str,
    notices: &mut Vec<Notice>,
) -> Board {
    let size = board.size();
    let regions = Regions::of(&board);
    if regions.runs().all(|(_, island)| island == 0) {
        return board;
    }
    // For each index, the island that is nearest, and how many moves away that is.
    let mut owner = vec![BORDER; size.buffer_len()];
    let mut distance = vec![0u32; size.buffer_len()];
    for y in 0..size.height {
        owner[size.row(y)][..tiling.row_len(y)].fill(UNCLAIMED);
    }
    for (run, island) in regions.runs() {
        owner[run].fill(island as u32);
    }

    let open = &board;
    let neighbours = |cell: usize| (0..tiling.slot_count()).map(move |side| open.beyond(cell, side));
    let mut meetings = HashMap::new();
    let mut queue: VecDeque<_> = board.runs().flatten().map(|cell| cell as u32).collect();
    while let Some(cell) = queue.pop_front().map(|cell| cell as usize) {
        for next in neighbours(cell) {
            if owner[next] == UNCLAIMED {
                owner[next] = owner[cell];
                distance[next] = distance[cell] + 1;
                queue.push_back(next as u32);
            } else if owner[next] != BORDER && owner[next] != owner[cell] {
                let bridge = Bridge { length: distance[cell] + distance[next], middle: [cell, next] };
                let shortest: &mut Vec<Bridge> = meetings.entry((owner[cell], owner[next])).or_default();
                match shortest.first().map(|best| bridge.length.cmp(&best.length)) {
                    Some(Ordering::Greater) => {}
                    Some(Ordering::Less) => *shortest = vec![bridge],
                    Some(Ordering::Equal) | None => shortest.push(bridge),
                }
            }
        }
    }

    let mut bridges = bridging.choose(meetings.into_values());
    let mut groups = UnionFind::new(board.runs().len());
    bridges.retain(|&Bridge { middle: [one, other], .. }| {
        groups.join(owner[one] as usize, owner[other] as usize)
    });

    // Each half of a bridge leads from the middle back to its own island.
    let homeward = |&cell: &usize| {
        neighbours(cell).find(|&next| owner[next] == owner[cell] && distance[next] < distance[cell])
    };
    let mut is_bridge = vec![false; size.buffer_len()];
    for start in bridges.iter().flat_map(|bridge| bridge.middle) {
        for cell in std::iter::successors(Some(start), homeward) {
            is_bridge[cell] = true;
        }
    }

    let is_open = |cell: usize| (owner[cell] != BORDER && distance[cell] == 0) || is_bridge[cell];
    let joined = Board::from_fn(size, |x, y| is_open(size.index(x, y))).with_links(board.links().cloned());
    notices.push(Notice::new(
        NoticeKind::Mask,
        format!(
            "the {what} has {} islands, joined by {} of {} in all",
            bridges.len() + 1,
            counted(bridges.len(), "bridge"),
            counted(joined.cell_count() - board.cell_count(), "cell")
        ),
    ));
    joined
}
