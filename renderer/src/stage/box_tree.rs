//! A bounding volume hierarchy of boxes, so that culling costs by what is in view and not by the size of the level.

use boomcam_scene::Bounds;

use super::halving::halve;

pub(super) struct BoxTree {
    /// Each node comes just before all that it holds.
    nodes: Vec<Node>,
}

struct Node {
    bounds: Bounds,
    /// The first node that this one does not hold.
    end: u32,
    /// A leaf's place in the list of boxes.
    item: Option<u32>,
}

impl BoxTree {
    pub fn new(boxes: impl IntoIterator<Item = Bounds>) -> Self {
        let mut items: Vec<(u32, Bounds)> = (0..).zip(boxes).collect();
        let mut tree = Self { nodes: Vec::with_capacity(2 * items.len()) };
        if !items.is_empty() {
            tree.add(&mut items);
        }
        tree
    }

    /// The places, in ascending order, of the boxes that pass `test`. It must pass any box round one that it passes.
    pub fn find(&self, test: impl Fn(Bounds) -> bool) -> Vec<u32> {
        let mut found = Vec::new();
        let mut next = 0;
        while let Some(node) = self.nodes.get(next) {
            if test(node.bounds) {
                found.extend(node.item);
                next += 1;
            } else {
                next = node.end as usize;
            }
        }
        found.sort_unstable();
        found
    }

    fn add(&mut self, items: &mut [(u32, Bounds)]) -> Bounds {
        let own = self.nodes.len();
        let (item, bounds) = items[0];
        self.nodes.push(Node { bounds, end: own as u32 + 1, item: Some(item) });
        if items.len() > 1 {
            let [low, high] = halve(items, |(_, bounds)| bounds.centre()).map(|half| self.add(half));
            self.nodes[own] = Node { bounds: low.union(high), end: self.nodes.len() as u32, item: None };
        }
        self.nodes[own].bounds
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use glam::DVec3;

    use super::*;

    #[test]
    fn it_finds_what_testing_every_box_finds_and_tests_far_fewer() {
        let mut random = fastrand::Rng::with_seed(20);
        let mut any_box = |most: f64| {
            let [centre, half_size] = [1000.0, most].map(|span| DVec3::from([(); 3].map(|()| random.f64() * span)));
            Bounds::around(centre, half_size)
        };
        let boxes: Vec<Bounds> = (0..5000).map(|_| any_box(10.0)).collect();
        let tree = BoxTree::new(boxes.clone());
        for region in (0..50).map(|_| any_box(100.0)) {
            let tests = Cell::new(0);
            let found = tree.find(|bounds| {
                tests.update(|count| count + 1);
                bounds.overlaps(region)
            });
            assert!(found.into_iter().eq((0..5000).filter(|&index| boxes[index as usize].overlaps(region))));
            assert!(tests.get() < 500, "{tests:?}");
        }
        assert!(BoxTree::new([]).find(|_| true).is_empty());
    }
}
