//! Planning on its own, with vectors in place of the GPU's buffers.

use std::ops::Range;

use glam::{UVec2, vec2};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::record::{Moment, Recording, Scope, Shading, State, View};
use crate::resources::{Placement, Resources};
use crate::{
    Art, Blend, Camera, Color, Coloring, Image, Order, Quad, Recoloring, Sprite, SpriteBatch,
};

const SIZE: UVec2 = UVec2::splat(100);

#[derive(Default)]
struct Memory {
    buffers: Vec<Vec<u32>>,
    words_written: usize,
}

impl VertexStore for Memory {
    fn allocate(&mut self, words: usize) -> BufferId {
        self.buffers.push(vec![0; words]);
        BufferId(self.buffers.len() - 1)
    }

    fn release(&mut self, _: BufferId) {}

    fn write(&mut self, buffer: BufferId, words: Range<usize>, fill: &mut dyn FnMut(&mut [u32])) {
        self.words_written += words.len();
        fill(&mut self.buffers[buffer.0][words]);
    }
}

struct Bench {
    planner: Planner,
    resources: Resources,
    recording: Recording,
    plan: Plan,
    memory: Memory,
}

impl Bench {
    fn new() -> Self {
        Self {
            planner: Planner::new(1, Settings::default()),
            resources: Resources::new(1, 4096).unwrap(),
            recording: Recording::new(State { scope: Scope::new(SIZE), moment: Moment::default() }),
            plan: Plan::default(),
            memory: Memory::default(),
        }
    }

    fn run(&mut self, step: impl FnOnce(&mut Planner, Workspace)) {
        let work = Workspace {
            recording: &mut self.recording,
            plan: &mut self.plan,
            surface: &SurfaceInfo { size: SIZE, depths: 1 << 20, ..SurfaceInfo::default() },
            table: &mut self.resources.table,
            collector: &self.resources.collector,
            store: &mut self.memory,
        };
        step(&mut self.planner, work);
    }

    fn sprite(&mut self, scope: Scope, sprite: Sprite) {
        self.recording.set_scope(scope);
        self.recording.push_sprite(sprite);
    }

    fn batch(&mut self, batch: &mut SpriteBatch) {
        let live = batch.len();
        self.run(|planner, work| {
            planner.add_batch(batch.contents(), live, Some(View::SCREEN), work)
        });
    }

    fn end_frame(&mut self) -> Vec<Draw> {
        self.run(|planner, mut work| planner.settle(&mut work));
        let draws = self.plan.draws().cloned().collect();
        self.plan.restart();
        self.planner.end_frame(self.resources.collector.frame, &mut self.memory);
        self.resources.collector.end_frame();
        draws
    }

    /// The [`numbered`] sprites that a draw paints, in the order of its records.
    fn numbers(&self, draw: &Draw) -> Vec<u32> {
        let words = &self.memory.buffers[draw.buffer.0][draw.first_word..];
        let records = words.chunks(draw.format.slot_words()).take(draw.slots);
        records.filter(|record| record[3] != 0).map(|record| record[2] & 0xffff).collect()
    }

    fn painted(&mut self) -> Vec<Vec<u32>> {
        self.end_frame().iter().map(|draw| self.numbers(draw)).collect()
    }
}

/// A square of 4 pixels that carries its number in its tint.
fn numbered(number: u16, x: f32, y: f32) -> Sprite {
    let [low, high] = number.to_le_bytes();
    Sprite::rect(x, y, 4.0, 4.0).tint(Color::rgb(low, high, 0))
}

fn plain() -> Scope {
    Scope::new(SIZE)
}

fn added() -> Scope {
    Scope { shading: Shading { blend: Blend::Add, ..Shading::default() }, ..plain() }
}

fn through(center_x: f32) -> Scope {
    let camera = Camera::new(vec2(center_x, 0.0));
    Scope {
        camera: Some(camera),
        view: View::new(camera.transform(SIZE.as_vec2()), 1.0),
        ..plain()
    }
}

#[test]
fn layers_sort_across_batches_and_previews() {
    let mut bench = Bench::new();
    bench.sprite(Scope { layer: 1, ..plain() }, numbered(0, 0.0, 0.0));
    bench.run(|planner, mut work| planner.preview(&mut work));
    bench.recording.set_scope(plain());
    bench.batch(&mut SpriteBatch::from_iter([numbered(1, 0.0, 0.0)]));
    bench.sprite(plain(), numbered(2, 0.0, 0.0));
    bench.sprite(plain(), numbered(3, 0.0, 0.0).layer(-1));
    assert_eq!(bench.painted(), [vec![3], vec![1], vec![2, 0]]);
}

#[test]
fn a_segment_joins_an_earlier_draw_only_past_what_it_does_not_overlap() {
    for (x, expected) in [(4.0, vec![vec![0, 2], vec![1]]), (3.0, vec![vec![0], vec![1], vec![2]])]
    {
        let mut bench = Bench::new();
        bench.sprite(plain(), numbered(0, 0.0, 0.0));
        bench.sprite(added(), numbered(1, 0.0, 0.0));
        bench.sprite(plain(), numbered(2, x, 0.0));
        assert_eq!(bench.painted(), expected);
    }
}

#[test]
fn a_hud_shares_its_worlds_draw_and_each_other_draw_says_why_it_could_not() {
    let mut bench = Bench::new();
    for scope in [through(1.0), plain(), through(2.0), added()] {
        bench.sprite(scope, Sprite::rect(-90.0, -90.0, 200.0, 200.0));
    }
    let draws =
        Vec::from_iter(bench.end_frame().iter().map(|draw| (draw.reason, draw.views.len())));
    assert_eq!(draws, [(Break::First, 2), (Break::Camera, 1), (Break::Blend, 1)]);
}

#[test]
fn a_deep_list_goes_front_to_back_and_then_its_translucent_sprites_back_to_front() {
    let mut bench = Bench::new();
    for number in 0..8 {
        let opacity = if number % 4 == 1 { 0.5 } else { 1.0 };
        bench.sprite(plain(), numbered(number, 0.0, 0.0).scale(100.0).opacity(opacity));
    }
    let draws = bench.end_frame();
    assert_eq!((draws.len(), draws[0].format.depth), (1, Depth::TwoWay));
    assert_eq!(bench.numbers(&draws[0]), [7, 6, 4, 3, 2, 0, 1, 5]);
}

#[test]
fn a_quad_among_sprites_leaves_them_compact() {
    let mut bench = Bench::new();
    (0..10).for_each(|number| bench.sprite(plain(), numbered(number, 0.0, 0.0)));
    bench.recording.push_quad(Quad::rect(0.0, 0.0, 2.0, 2.0));
    let draw = &bench.end_frame()[0];
    assert_eq!((draw.format.layout, draw.slots, draw.drawn), (Layout::Compact, 14, 11));
}

#[test]
fn sprites_from_either_side_of_a_palette_edit_share_a_draw() {
    let mut bench = Bench::new();
    let key = bench.resources.add_palette(&[Color::RED].recipe(), &|_, _| {}).unwrap();
    let art = Art::from(Image::from_fn(1, 1, |_, _| Color::WHITE));
    let frame = bench.resources.add_sheet(&art, Placement::Swappable, &|_, _| {}).unwrap().1[0];
    let sprite = Sprite::new(frame).palette(Coloring::indexed(key));
    bench.sprite(plain(), sprite);
    bench.resources.table.palettes.edit(key, &[Color::BLUE].recipe(), true);
    bench.recording.set_moment(Moment { palette_version: 1, time: 0.0 });
    bench.sprite(plain(), sprite);
    let draws = bench.end_frame();
    assert_eq!((draws.len(), draws[0].stand_ins.len()), (1, 1));
}

#[test]
fn a_batch_packs_only_what_is_near_the_view_and_then_nothing() {
    let mut bench = Bench::new();
    let mut batch: SpriteBatch =
        (0..10_000).map(|number| numbered(number, f32::from(number) * 10.0, 0.0)).collect();
    for expected_words in [1..200, 0..1] {
        bench.memory.words_written = 0;
        bench.batch(&mut batch);
        assert_eq!(bench.painted(), [Vec::from_iter(0..16)]);
        assert!(expected_words.contains(&bench.memory.words_written));
    }
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 64, ..Config::default() })]

    #[test]
    fn a_sorted_batch_stays_in_the_order_of_a_stable_sort(
        first in vec((-1..2i16, -3..4i8), 1..600),
        frames in vec(vec((any::<usize>(), -1..2i16, -3..4i8), 0..40), 1..8),
    ) {
        let (mut bench, mut batch) = (Bench::new(), SpriteBatch::new());
        bench.planner.settings.depth_path = DepthPath::Never;
        batch.order = Order::LayerThenY;
        let sprite = |number: usize, layer, y: i8| numbered(number as u16, 0.0, f32::from(y) * -0.7).layer(layer);
        let mut ids = Vec::from_iter(first.iter().enumerate().map(|(i, &(layer, y))| batch.add(sprite(i, layer, y))));
        for edits in frames {
            for (choice, layer, y) in edits {
                match choice % (2 * ids.len()) {
                    index if index < ids.len() => batch[ids[index]] = sprite(index, layer, y),
                    _ => ids.push(batch.add(sprite(ids.len(), layer, y))),
                }
            }
            let key = |&index: &u32| (batch[ids[index as usize]].layer, batch[ids[index as usize]].position.y);
            let mut expected = Vec::from_iter(0..ids.len() as u32);
            expected.sort_by(|a, b| key(a).partial_cmp(&key(b)).unwrap());
            bench.batch(&mut batch);
            prop_assert_eq!(bench.painted(), [expected]);
        }
    }
}
