//! A tree of boxes, which finds the wall segments near a path.

use super::segment::WallSegment;
use crate::pen::Bounds;

/// Segments, with all that each covers in a frame.
#[derive(Default)]
pub struct SegmentTree {
    /// Each slice has its root in the middle, and a subtree on either side.
    nodes: Vec<SegmentNode>,
}

/// One segment, and the box around it and its subtrees.
struct SegmentNode {
    segment: WallSegment,
    own: Bounds,
    all: Bounds,
}

impl SegmentTree {
    /// A frame lasts `steps`.
    pub fn new(segments: Vec<WallSegment>, steps: f64) -> Self {
        let node = |segment: WallSegment| {
            let own = Bounds::around(segment.ends.into_iter().chain(segment.after(steps).ends));
            SegmentNode { segment, own, all: own }
        };
        let mut nodes: Vec<_> = segments.into_iter().map(node).collect();
        build(&mut nodes);
        Self { nodes }
    }

    pub fn bounds(&self) -> Option<Bounds> {
        self.nodes.get(self.nodes.len() / 2).map(|root| root.all)
    }

    /// Visits each segment that may reach into `area`.
    pub fn visit(&self, area: Bounds, visit: &mut impl FnMut(&WallSegment)) {
        descend(&self.nodes, area, visit);
    }
}

fn build(nodes: &mut [SegmentNode]) {
    if nodes.len() < 2 {
        return;
    }
    let all = Bounds::around(nodes.iter().flat_map(|node| [node.own.low, node.own.high]));
    let spread = Bounds::around(nodes.iter().map(|node| node.own.centre())).size();
    let axis = usize::from(spread.y > spread.x);
    let order = |a: &SegmentNode, b: &SegmentNode| {
        a.own.centre()[axis].total_cmp(&b.own.centre()[axis]).then(a.segment.identity.cmp(&b.segment.identity))
    };
    let (low, root, high) = nodes.select_nth_unstable_by(nodes.len() / 2, order);
    root.all = all;
    build(low);
    build(high);
}

fn descend(nodes: &[SegmentNode], area: Bounds, visit: &mut impl FnMut(&WallSegment)) {
    let middle = nodes.len() / 2;
    let Some(root) = nodes.get(middle).filter(|root| root.all.overlaps(area)) else { return };
    if root.own.overlaps(area) {
        visit(&root.segment);
    }
    descend(&nodes[..middle], area, visit);
    descend(&nodes[middle + 1..], area, visit);
}
