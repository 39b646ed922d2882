//! Pairs as many expected points as possible with actual ones that are within a tolerance of them.
//!
//! To give each point the first partner that fits is not enough, since that may be the only one that fits
//! another. This is a maximum matching, by the algorithm of Hopcroft and Karp. The pairs that fit are never
//! listed, as there may be quadratically many: a [`PointTree`] gives each actual point once in a search.

use super::Tolerance;
use super::point_tree::{PointTree, halve, widest_axis};

/// The shares of the tolerance within which first partners are sought, in turn. Where the closest points are
/// paired first, few pairs have to be changed, and the points that are left over are the ones that are wrong.
const SHARES: [f64; 7] = [1e-9, 1e-6, 1e-3, 0.03, 0.2, 0.5, 1.0];

/// The partner of each point, as a position among the other side's points.
pub(super) struct Partners {
    pub of_expected: Vec<Option<usize>>,
    pub of_actual: Vec<Option<usize>>,
}

impl Partners {
    fn pair(&mut self, expected: usize, actual: usize) {
        self.of_expected[expected] = Some(actual);
        self.of_actual[actual] = Some(expected);
    }

    fn none(expected: usize, actual: usize) -> Self {
        Self { of_expected: vec![None; expected], of_actual: vec![None; actual] }
    }

    fn count(&self) -> usize {
        self.of_expected.iter().flatten().count()
    }

    /// Whether every point of one side has a partner.
    fn is_complete(&self) -> bool {
        self.count() == self.of_expected.len().min(self.of_actual.len())
    }
}

/// The points of one side that have no partner.
fn lone(partners: &[Option<usize>]) -> Vec<usize> {
    (0..partners.len()).filter(|point| partners[*point].is_none()).collect()
}

/// Finds a pairing that leaves the fewest points alone. It is quickest if both sides are sorted.
pub(super) fn pair_off(expected: &[&[f64]], actual: &[&[f64]], tolerance: Tolerance) -> Partners {
    let mut partners = Partners::none(expected.len(), actual.len());
    if expected.iter().zip(actual).all(|(expected, actual)| tolerance.allows(expected, actual)) {
        for point in 0..expected.len().min(actual.len()) {
            partners.pair(point, point);
        }
        return partners;
    }
    let mut search = PartnerSearch { expected, actual, tolerance, partners };
    search.pair_closest();
    if search.partners.is_complete() {
        return search.partners;
    }

    // Where all points are off in one direction, the closest is the wrong partner, and takes long to undo.
    let mut by_rank = PartnerSearch { partners: Partners::none(expected.len(), actual.len()), ..search };
    by_rank.pair_by_rank(&mut lone(&by_rank.partners.of_expected), &mut lone(&by_rank.partners.of_actual));
    by_rank.pair_closest();
    if by_rank.partners.count() > search.partners.count() {
        search = by_rank;
    }

    let all_actual = PointTree::new(actual, (0..actual.len()).collect(), tolerance);
    while !search.partners.is_complete() && search.add_pairs(&all_actual) {}
    search.partners
}

struct PartnerSearch<'a> {
    expected: &'a [&'a [f64]],
    actual: &'a [&'a [f64]],
    tolerance: Tolerance,
    partners: Partners,
}

impl<'a> PartnerSearch<'a> {
    /// Halves both sides alike until one point of each is left, and pairs those if they fit.
    fn pair_by_rank(&mut self, expected: &mut [usize], actual: &mut [usize]) {
        if let ([one], [other]) = (&*expected, &*actual) {
            if self.tolerance.allows(self.expected[*one], self.actual[*other]) {
                self.partners.pair(*one, *other);
            }
        } else if !expected.is_empty() && !actual.is_empty() {
            let axis = widest_axis(self.expected, expected, self.tolerance);
            let halves =
                halve(self.expected, expected, axis).into_iter().zip(halve(self.actual, actual, axis));
            for (expected, actual) in halves {
                self.pair_by_rank(expected, actual);
            }
        }
    }

    fn pair_closest(&mut self) {
        let mut lone_actual = PointTree::new(self.actual, lone(&self.partners.of_actual), self.tolerance);
        for share in SHARES {
            for point in lone(&self.partners.of_expected) {
                if let Some(partner) =
                    lone_actual.take_near(self.expected[point], self.tolerance.scaled(share))
                {
                    self.partners.pair(point, partner);
                }
            }
        }
    }

    /// One phase of the algorithm. If it adds no pair, there is no pairing with more.
    fn add_pairs(&mut self, all_actual: &PointTree<'a>) -> bool {
        let seekers = lone(&self.partners.of_expected);
        let mut layers = self.layers(seekers.clone(), all_actual.clone());
        let mut has_added = false;
        for point in seekers {
            has_added |= self.make_room_for(point, &mut layers);
        }
        has_added
    }

    /// The actual points that the lone expected ones could take, then those that their partners could take
    /// instead, and so on.
    fn layers(&self, mut seekers: Vec<usize>, mut unseen: PointTree) -> Vec<PointTree<'a>> {
        let mut layers = Vec::new();
        while !seekers.is_empty() {
            let mut layer = Vec::new();
            for seeker in seekers {
                while let Some(point) = unseen.take_near(self.expected[seeker], self.tolerance) {
                    layer.push(point);
                }
            }
            seekers = layer.iter().filter_map(|point| self.partners.of_actual[*point]).collect();
            layers.push(PointTree::new(self.actual, layer, self.tolerance));
        }
        layers
    }

    /// Seeks a chain in which `lone` takes another's partner, that one takes a third's, and so on until one takes
    /// a lone point. If there is such a chain, it changes the pairs.
    fn make_room_for(&mut self, lone: usize, layers: &mut [PointTree]) -> bool {
        // Each expected point of the chain before the seeker, with the actual point that it would take.
        let mut chain: Vec<(usize, usize)> = Vec::new();
        let mut seeker = lone;
        loop {
            let layer = layers.get_mut(chain.len());
            if let Some(taken) =
                layer.and_then(|layer| layer.take_near(self.expected[seeker], self.tolerance))
            {
                chain.push((seeker, taken));
                match self.partners.of_actual[taken] {
                    Some(displaced) => seeker = displaced,
                    None => break,
                }
            } else if let Some((previous, _)) = chain.pop() {
                seeker = previous;
            } else {
                return false;
            }
        }
        for (expected, actual) in chain {
            self.partners.pair(expected, actual);
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The size of a largest pairing, by Kuhn's algorithm on every pair of points.
    fn most_pairs(expected: &[&[f64]], actual: &[&[f64]], tolerance: Tolerance) -> usize {
        fn place(point: usize, fits: &[Vec<bool>], owners: &mut [Option<usize>], seen: &mut [bool]) -> bool {
            for other in 0..owners.len() {
                if fits[point][other] && !seen[other] {
                    seen[other] = true;
                    if owners[other].is_none_or(|owner| place(owner, fits, owners, seen)) {
                        owners[other] = Some(point);
                        return true;
                    }
                }
            }
            false
        }
        let fits: Vec<Vec<bool>> = expected
            .iter()
            .map(|one| actual.iter().map(|other| tolerance.allows(one, other)).collect())
            .collect();
        let mut owners = vec![None; actual.len()];
        (0..expected.len())
            .filter(|point| place(*point, &fits, &mut owners, &mut vec![false; actual.len()]))
            .count()
    }

    fn random_points(random: &mut fastrand::Rng, dimensions: usize) -> Vec<Vec<f64>> {
        let count = random.usize(0..60);
        (0..count).map(|_| (0..dimensions).map(|_| f64::from(random.i8(-12..12))).collect()).collect()
    }

    #[test]
    fn as_many_points_are_paired_as_can_be() {
        let mut random = fastrand::Rng::with_seed(7);
        for round in 0..600 {
            let tolerance = Tolerance::new(f64::from(random.u8(0..7)), [0.0, 0.6][round % 2]).unwrap();
            let dimensions = random.usize(0..4);
            let sides = [random_points(&mut random, dimensions), random_points(&mut random, dimensions)];
            let [expected, actual]: [Vec<&[f64]>; 2] =
                sides.each_ref().map(|side| side.iter().map(Vec::as_slice).collect());

            let partners = pair_off(&expected, &actual, tolerance);
            for (point, partner) in partners.of_expected.iter().enumerate() {
                if let Some(partner) = *partner {
                    assert!(tolerance.allows(expected[point], actual[partner]));
                    assert_eq!(partners.of_actual[partner], Some(point));
                }
            }
            let most = most_pairs(&expected, &actual, tolerance);
            assert_eq!(partners.of_expected.iter().flatten().count(), most, "round {round}");
            assert_eq!(partners.of_actual.iter().flatten().count(), most, "round {round}");
        }
    }
}
