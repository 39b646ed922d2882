//! Finds a point that is within a tolerance of another, without looking at every point: a k-d tree.

use std::ops::Range;

use super::Tolerance;

/// A node with at most this many points is not split.
const LEAF_POINTS: usize = 8;

/// Some of the points of a list, from which points can be taken out. All have the same number of coordinates.
#[derive(Clone)]
pub(super) struct PointTree<'a> {
    points: &'a [&'a [f64]],
    dimensions: usize,
    /// Positions in `points`. Those of one leaf are side by side.
    members: Vec<usize>,
    /// Children come before their parent, so the root is the last.
    nodes: Vec<TreeNode>,
    /// For each node and dimension, the extent of the points that are still under the node.
    extents: Vec<Extent>,
}

#[derive(Clone)]
enum TreeNode {
    /// A range of `members`.
    Leaf(Range<usize>),
    Split([usize; 2]),
}

#[derive(Clone, Copy)]
struct Extent {
    lowest: f64,
    highest: f64,
}

impl Extent {
    /// The extent of no points, which nothing overlaps.
    const EMPTY: Self = Self { lowest: f64::INFINITY, highest: f64::NEG_INFINITY };

    fn of(points: &[&[f64]], members: &[usize], axis: usize) -> Self {
        let mut extent = Self::EMPTY;
        for member in members {
            let coordinate = points[*member][axis];
            extent = extent.union(Self { lowest: coordinate, highest: coordinate });
        }
        extent
    }

    fn union(self, other: Self) -> Self {
        Self { lowest: self.lowest.min(other.lowest), highest: self.highest.max(other.highest) }
    }
}

/// The dimension in which these members, of which there must be one, lie the most tolerances apart.
pub(super) fn widest_axis(points: &[&[f64]], members: &[usize], tolerance: Tolerance) -> usize {
    let (mut widest, mut most) = (0, 0.0);
    for axis in 0..points[members[0]].len() {
        let Extent { lowest, highest } = Extent::of(points, members, axis);
        let margin = tolerance.margin(lowest.abs().max(highest.abs())).max(f64::MIN_POSITIVE);
        let width = (highest - lowest) / margin;
        if width > most {
            (widest, most) = (axis, width);
        }
    }
    widest
}

/// Reorders members, of which there must be one, into their lower and their upper half in one dimension.
pub(super) fn halve<'m>(points: &[&[f64]], members: &'m mut [usize], axis: usize) -> [&'m mut [usize]; 2] {
    let half = members.len() / 2;
    members.select_nth_unstable_by(half, |a, b| points[*a][axis].total_cmp(&points[*b][axis]));
    members.split_at_mut(half).into()
}

impl<'a> PointTree<'a> {
    /// Makes a tree of the points at these positions. `tolerance` says which differences are large.
    pub fn new(points: &'a [&'a [f64]], members: Vec<usize>, tolerance: Tolerance) -> Self {
        let dimensions = points.first().map_or(0, |point| point.len());
        let mut tree = Self { points, dimensions, members, nodes: Vec::new(), extents: Vec::new() };
        tree.add_node(0..tree.members.len(), tolerance);
        tree
    }

    fn add_node(&mut self, range: Range<usize>, tolerance: Tolerance) -> usize {
        let node = if range.len() > LEAF_POINTS && self.dimensions > 0 {
            let members = &mut self.members[range.clone()];
            let axis = widest_axis(self.points, members, tolerance);
            let middle = range.start + halve(self.points, members, axis)[0].len();
            let halves = [range.start..middle, middle..range.end];
            TreeNode::Split(halves.map(|half| self.add_node(half, tolerance)))
        } else {
            TreeNode::Leaf(range)
        };
        let index = self.nodes.len();
        self.nodes.push(node);
        self.extents.resize(self.nodes.len() * self.dimensions, Extent::EMPTY);
        self.measure(index);
        index
    }

    /// Works out a node's extents anew. They shrink as points are taken, so that later searches pass it by.
    fn measure(&mut self, node: usize) {
        for axis in 0..self.dimensions {
            self.extents[node * self.dimensions + axis] = match &self.nodes[node] {
                TreeNode::Leaf(range) => Extent::of(self.points, &self.members[range.clone()], axis),
                TreeNode::Split([low, high]) => self.extent(*low, axis).union(self.extent(*high, axis)),
            };
        }
    }

    fn extent(&self, node: usize, axis: usize) -> Extent {
        self.extents[node * self.dimensions + axis]
    }

    /// Whether some point is within the tolerance of `centre`.
    pub fn has_near(&self, centre: &[f64], tolerance: Tolerance) -> bool {
        self.has_near_under(self.nodes.len() - 1, centre, tolerance)
    }

    fn has_near_under(&self, node: usize, centre: &[f64], tolerance: Tolerance) -> bool {
        if !self.may_have_near(node, centre, tolerance) {
            return false;
        }
        match &self.nodes[node] {
            TreeNode::Leaf(range) => self.find_in_leaf(range, centre, tolerance).is_some(),
            TreeNode::Split(children) => {
                children.iter().any(|child| self.has_near_under(*child, centre, tolerance))
            }
        }
    }

    /// Takes out some point that is within the tolerance of `centre`, and gives its position in the list.
    pub fn take_near(&mut self, centre: &[f64], tolerance: Tolerance) -> Option<usize> {
        self.take_near_under(self.nodes.len() - 1, centre, tolerance)
    }

    fn take_near_under(&mut self, node: usize, centre: &[f64], tolerance: Tolerance) -> Option<usize> {
        if !self.may_have_near(node, centre, tolerance) {
            return None;
        }
        let taken = match self.nodes[node].clone() {
            TreeNode::Leaf(range) => {
                let found = self.find_in_leaf(&range, centre, tolerance)?;
                self.members.swap(found, range.start);
                self.nodes[node] = TreeNode::Leaf(range.start + 1..range.end);
                self.members[range.start]
            }
            TreeNode::Split(children) => {
                children.into_iter().find_map(|child| self.take_near_under(child, centre, tolerance))?
            }
        };
        self.measure(node);
        Some(taken)
    }

    fn may_have_near(&self, node: usize, centre: &[f64], tolerance: Tolerance) -> bool {
        for (axis, coordinate) in centre.iter().enumerate() {
            let (extent, allowed) = (self.extent(node, axis), tolerance.around(*coordinate));
            if extent.highest < *allowed.start() || extent.lowest > *allowed.end() {
                return false;
            }
        }
        true
    }

    /// The place in `members` of a point of this leaf that is within the tolerance of `centre`.
    fn find_in_leaf(&self, range: &Range<usize>, centre: &[f64], tolerance: Tolerance) -> Option<usize> {
        range.clone().find(|place| tolerance.allows(centre, self.points[self.members[*place]]))
    }
}
