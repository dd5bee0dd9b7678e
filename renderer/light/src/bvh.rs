//! A bounding volume hierarchy (BVH) with four children to a node, so that one SIMD slab test covers them all.
//!
//! The physics has a BVH too, but of the surfaces that stop things rather than those that are drawn, and it is built
//! for exact sweeps. Probes need millions of rays a second, and the colour of what each one hits.

use glam::{Vec3A, Vec4};

/// Set in a child that is a leaf's index rather than a node's.
const LEAF: u32 = 1 << 31;
const BINS: usize = 12;
/// Deeper than this, items are split in half, which bounds the depth whatever the geometry.
const DEEPEST_BY_AREA: u32 = 14;
/// A visit takes one entry and adds four at most, and halving 2^32 items takes 16 more levels.
const STACK: usize = 3 * (DEEPEST_BY_AREA as usize + 17) + 1;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Aabb {
    pub min: Vec3A,
    pub max: Vec3A,
}

impl Aabb {
    pub const EMPTY: Self = Self { min: Vec3A::INFINITY, max: Vec3A::NEG_INFINITY };

    pub fn of(points: impl IntoIterator<Item = Vec3A>) -> Self {
        points.into_iter().fold(Self::EMPTY, |bounds, point| bounds.union(Self { min: point, max: point }))
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn centre(self) -> Vec3A {
        (self.min + self.max) / 2.0
    }

    fn half_area(self) -> f32 {
        let size = (self.max - self.min).max(Vec3A::ZERO);
        size.x * size.y + size.y * size.z + size.z * size.x
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Ray {
    pub from: Vec3A,
    pub direction: Vec3A,
}

impl Ray {
    pub fn at(&self, distance: f32) -> Vec3A {
        self.from + self.direction * distance
    }
}

struct Node {
    /// The children's least X, Y and Z, then their greatest. An unused child has an empty box.
    planes: [Vec4; 6],
    children: [u32; 4],
}

pub(crate) struct Bvh {
    nodes: Vec<Node>,
    pub bounds: Aabb,
}

impl Bvh {
    /// `add_leaf` is given the indices of up to `leaf_size` of the boxes, and returns a number for that leaf.
    pub fn new(boxes: &[Aabb], leaf_size: usize, mut add_leaf: impl FnMut(&[u32]) -> u32) -> Self {
        let mut items: Vec<u32> = (0..boxes.len() as u32).collect();
        let mut bvh = Self { nodes: Vec::new(), bounds: bounds_of(boxes, &items) };
        bvh.add_node(boxes, &mut items, leaf_size, 0, &mut add_leaf);
        bvh
    }

    fn add_node(
        &mut self,
        boxes: &[Aabb],
        items: &mut [u32],
        leaf_size: usize,
        depth: u32,
        add_leaf: &mut impl FnMut(&[u32]) -> u32,
    ) -> u32 {
        let index = self.nodes.len();
        let planes = std::array::from_fn(|plane| if plane < 3 { Vec4::INFINITY } else { Vec4::NEG_INFINITY });
        self.nodes.push(Node { planes, children: [0; 4] });
        let halves = split(boxes, items, leaf_size, depth);
        let quarters = halves.into_iter().flat_map(|half| split(boxes, half, leaf_size, depth));
        for (lane, group) in quarters.filter(|group| !group.is_empty()).enumerate() {
            let bounds = bounds_of(boxes, group);
            let child = if group.len() <= leaf_size {
                LEAF | add_leaf(group)
            } else {
                self.add_node(boxes, group, leaf_size, depth + 1, add_leaf)
            };
            let node = &mut self.nodes[index];
            node.children[lane] = child;
            for axis in 0..3 {
                // The margin keeps rounding from losing a triangle that lies in the box's face.
                let margin = 1e-4 + 1e-6 * bounds.min[axis].abs().max(bounds.max[axis].abs());
                node.planes[axis][lane] = bounds.min[axis] - margin;
                node.planes[axis + 3][lane] = bounds.max[axis] + margin;
            }
        }
        index as u32
    }

    /// Visits the leaves that `ray` meets within `length`, roughly nearest first, and returns the length that is left.
    /// `visit` is given a leaf and that length, and returns a new one. A length of 0 ends the search.
    #[inline]
    pub fn trace(&self, ray: Ray, mut length: f32, mut visit: impl FnMut(u32, f32) -> f32) -> f32 {
        let inverse = ray.direction.recip().clamp(Vec3A::splat(-1e20), Vec3A::splat(1e20));
        let slab = |axis: usize| {
            let (near, far) = if inverse[axis] < 0.0 { (axis + 3, axis) } else { (axis, axis + 3) };
            (near, far, Vec4::splat(ray.from[axis]), Vec4::splat(inverse[axis]))
        };
        let slabs = [slab(0), slab(1), slab(2)];
        let mut stack = [(0.0_f32, 0_u32); STACK];
        let mut height = 1;
        while height > 0 && length > 0.0 {
            height -= 1;
            let (entry, child) = stack[height];
            if entry > length {
                continue;
            }
            if child & LEAF != 0 {
                length = visit(child & !LEAF, length);
                continue;
            }
            let node = &self.nodes[child as usize];
            let mut enter = Vec4::ZERO;
            let mut leave = Vec4::splat(length);
            for (near, far, from, inverse) in slabs {
                enter = enter.max((node.planes[near] - from) * inverse);
                leave = leave.min((node.planes[far] - from) * inverse);
            }
            let mut lanes = enter.cmple(leave).bitmask();
            let entries = enter.to_array();
            let first = height;
            while lanes != 0 {
                let lane = lanes.trailing_zeros() as usize & 3;
                lanes &= lanes - 1;
                // An insertion sort leaves the nearest child on top.
                let mut place = height;
                while place > first && stack[place - 1].0 < entries[lane] {
                    stack[place] = stack[place - 1];
                    place -= 1;
                }
                stack[place] = (entries[lane], node.children[lane]);
                height += 1;
            }
        }
        length
    }

    /// Whether any leaf's box meets `region`, among the leaves that `counts` accepts.
    pub fn touches(&self, region: Aabb, mut counts: impl FnMut(u32) -> bool) -> bool {
        self.touches_under(0, region, &mut counts)
    }

    fn touches_under(&self, child: u32, region: Aabb, counts: &mut impl FnMut(u32) -> bool) -> bool {
        if child & LEAF != 0 {
            return counts(child & !LEAF);
        }
        let Node { planes, children } = &self.nodes[child as usize];
        let overlaps = |lane: usize| {
            (0..3).all(|axis| planes[axis][lane] <= region.max[axis] && planes[axis + 3][lane] >= region.min[axis])
        };
        (0..4).any(|lane| overlaps(lane) && self.touches_under(children[lane], region, counts))
    }
}

fn bounds_of(boxes: &[Aabb], items: &[u32]) -> Aabb {
    items.iter().fold(Aabb::EMPTY, |bounds, &item| bounds.union(boxes[item as usize]))
}

/// Divides items in two by the surface area heuristic, over bins of their centres. A leaf's worth is left whole.
fn split<'a>(boxes: &[Aabb], items: &'a mut [u32], leaf_size: usize, depth: u32) -> [&'a mut [u32]; 2] {
    if items.len() <= leaf_size {
        return [items, &mut []];
    }
    let centres = Aabb::of(items.iter().map(|&item| boxes[item as usize].centre()));
    let size = centres.max - centres.min;
    let bins_per_metre = BINS as f32 / size.max(Vec3A::splat(1e-12));
    let bin_of = |item: u32, axis: usize| {
        (((boxes[item as usize].centre() - centres.min) * bins_per_metre)[axis] as usize).min(BINS - 1)
    };
    let mut best = (f32::INFINITY, size.max_position(), items.len() / 2);
    for axis in (0..3).filter(|_| depth < DEEPEST_BY_AREA) {
        let mut bins = [(Aabb::EMPTY, 0_usize); BINS];
        for &item in items.iter() {
            let (bounds, count) = &mut bins[bin_of(item, axis)];
            *bounds = bounds.union(boxes[item as usize]);
            *count += 1;
        }
        let mut from_top = bins;
        for bin in (0..BINS - 1).rev() {
            from_top[bin] = (bins[bin].0.union(from_top[bin + 1].0), bins[bin].1 + from_top[bin + 1].1);
        }
        let cost_of = |(bounds, count): (Aabb, usize)| bounds.half_area() * count.div_ceil(leaf_size) as f32;
        let mut below = (Aabb::EMPTY, 0);
        for bin in 0..BINS - 1 {
            below = (below.0.union(bins[bin].0), below.1 + bins[bin].1);
            let cost = cost_of(below) + cost_of(from_top[bin + 1]);
            if below.1 > 0 && below.1 < items.len() && cost < best.0 {
                best = (cost, axis, below.1);
            }
        }
    }
    let (_, axis, count) = best;
    let centre = |item: &u32| boxes[*item as usize].centre()[axis];
    items.select_nth_unstable_by(count, |a, b| centre(a).total_cmp(&centre(b)));
    items.split_at_mut(count).into()
}
