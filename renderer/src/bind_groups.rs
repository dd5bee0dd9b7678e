//! Keeps the bind groups that a view's passes ask for, so that a steady frame makes none.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use crate::Gpu;
use crate::kit::{self, Handle, Resource};

#[derive(PartialEq, Eq, Hash)]
struct Key {
    layout: wgpu::BindGroupLayout,
    resources: Vec<Handle>,
}

#[derive(Default)]
pub(crate) struct BindGroups {
    made: RefCell<FxHashMap<Key, wgpu::BindGroup>>,
}

impl BindGroups {
    pub fn get(&self, gpu: &Gpu, layout: &wgpu::BindGroupLayout, resources: &[&dyn Resource]) -> wgpu::BindGroup {
        let key =
            Key { layout: layout.clone(), resources: resources.iter().map(|resource| resource.handle()).collect() };
        self.made.borrow_mut().entry(key).or_insert_with(|| kit::bind(gpu, layout, resources)).clone()
    }

    /// A bind group keeps its textures alive, so this must follow anything that may replace a target.
    pub fn clear(&mut self) {
        self.made.get_mut().clear();
    }
}
