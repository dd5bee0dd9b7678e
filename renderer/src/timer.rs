//! The GPU's own times for a frame's passes, from timestamp queries that are read back without waiting.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::Gpu;

const MOST_PASSES: u32 = 32;
const BYTES: u64 = 2 * MOST_PASSES as u64 * wgpu::QUERY_SIZE as u64;

pub(crate) struct PassTimer {
    queries: wgpu::QuerySet,
    resolved: wgpu::Buffer,
    readable: wgpu::Buffer,
    /// The timed frame has been drawn, and its timestamps have yet to be resolved.
    is_drawn: Arc<AtomicBool>,
    is_ready: Arc<AtomicBool>,
    /// The labels of the passes of the frame that is being timed.
    passes: Vec<&'static str>,
    /// The last whole frame's, in milliseconds. Passes of one name are added up.
    pub times: Vec<(&'static str, f64)>,
}

impl PassTimer {
    /// `None` if the adapter has no timestamps.
    pub fn new(gpu: &Gpu) -> Option<Self> {
        let buffer = |usage: wgpu::BufferUsages| {
            gpu.device.create_buffer(&wgpu::BufferDescriptor {
                label: Some("timestamps"),
                size: BYTES,
                usage,
                mapped_at_creation: false,
            })
        };
        let queries = wgpu::QuerySetDescriptor { label: None, ty: wgpu::QueryType::Timestamp, count: 2 * MOST_PASSES };
        gpu.device.features().contains(wgpu::Features::TIMESTAMP_QUERY).then(|| Self {
            queries: gpu.device.create_query_set(&queries),
            resolved: buffer(wgpu::BufferUsages::QUERY_RESOLVE | wgpu::BufferUsages::COPY_SRC),
            readable: buffer(wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ),
            is_drawn: Arc::default(),
            is_ready: Arc::default(),
            passes: Vec::new(),
            times: Vec::new(),
        })
    }

    pub fn stamps(&mut self, pass: &'static str) -> Option<wgpu::RenderPassTimestampWrites<'_>> {
        let first = Some(2 * self.passes.len() as u32).filter(|&first| first < 2 * MOST_PASSES)?;
        self.passes.push(pass);
        Some(wgpu::RenderPassTimestampWrites {
            query_set: &self.queries,
            beginning_of_pass_write_index: Some(first),
            end_of_pass_write_index: Some(first + 1),
        })
    }

    /// Call it once the timed frame has been submitted. Its timestamps are resolved only after it has been drawn, since
    /// Metal would otherwise resolve them before they are written (wgpu's issue 9414).
    pub fn await_frame(&self, gpu: &Gpu) {
        let is_drawn = self.is_drawn.clone();
        gpu.queue.on_submitted_work_done(move || is_drawn.store(true, Ordering::Release));
    }

    /// Asks for the frame's timestamps, for a later [`Self::collect`] to find.
    fn read_back(&self, gpu: &Gpu) {
        let mut commands = gpu.device.create_command_encoder(&Default::default());
        commands.resolve_query_set(&self.queries, 0..2 * self.passes.len() as u32, &self.resolved, 0);
        commands.copy_buffer_to_buffer(&self.resolved, 0, &self.readable, 0, BYTES);
        let is_ready = self.is_ready.clone();
        commands.map_buffer_on_submit(&self.readable, wgpu::MapMode::Read, .., move |_| {
            is_ready.store(true, Ordering::Release)
        });
        gpu.queue.submit([commands.finish()]);
    }

    /// Takes up the times if they have come. Returns whether it is free for another frame.
    pub fn collect(&mut self, gpu: &Gpu) -> bool {
        drop(gpu.device.poll(wgpu::PollType::Poll));
        if self.is_drawn.swap(false, Ordering::Acquire) {
            self.read_back(gpu);
        }
        if self.is_ready.swap(false, Ordering::Acquire) {
            let bytes = self.readable.get_mapped_range(..).map(|bytes| bytes.to_vec()).unwrap_or_default();
            self.readable.unmap();
            let ticks: Vec<u64> = bytes.as_chunks().0.iter().copied().map(u64::from_le_bytes).collect();
            self.times.clear();
            for (pass, [start, end]) in self.passes.drain(..).zip(ticks.as_chunks().0) {
                let milliseconds =
                    end.saturating_sub(*start) as f64 * f64::from(gpu.queue.get_timestamp_period()) / 1e6;
                match self.times.last_mut().filter(|(last, _)| *last == pass) {
                    Some((_, sum)) => *sum += milliseconds,
                    None => self.times.push((pass, milliseconds)),
                }
            }
        }
        self.passes.is_empty()
    }
}
