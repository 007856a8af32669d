//! Parts of the format that Aseprite's own sample files do not reach.

use miniz_oxide::deflate::compress_to_vec_zlib;
use palbatch::*;

use crate::aseprite_file::*;

/// One frame of 2×2.
fn file(flags: u16, chunks: &[Vec<u8>]) -> Vec<u8> {
    sprite(flags, 2, &[chunks.to_vec()])
}

fn pixels(layer: u16, z_index: i16, indices: [u8; 4]) -> Vec<u8> {
    cel(layer, z_index, 0, &[&words(&[2, 2])[..], &indices].concat())
}

fn flipped_tile(flips: u16) -> Vec<u8> {
    let tiles = compress_to_vec_zlib(&[0, 0, 0, 0, 1, 2, 3, 4], 6);
    let tileset =
        [words(&[0, 0, 6, 0, 2, 0, 2, 2]), vec![0; 18], words(&[tiles.len() as u16, 0]), tiles];
    let map = words(&[1, 1, 32, 0xffff, 0x1fff, 0, 0x8000, 0, 0x4000, 0, 0x2000, 0, 0, 0, 0, 0]);
    let map = [map, compress_to_vec_zlib(&words(&[1, flips]), 6)].concat();
    file(1, &[sized(0x2023, &tileset.concat()), layer(VISIBLE, 2, 0, 255), cel(0, 0, 3, &map)])
}

pub fn tile_map() -> Vec<u8> {
    flipped_tile(0)
}

fn indices(bytes: &[u8]) -> Vec<u8> {
    Art::decode(bytes).unwrap().image().indices().unwrap().to_vec()
}

#[test]
fn tiles_flip() {
    let expected = [[1, 2, 3, 4], [2, 1, 4, 3], [3, 4, 1, 2], [1, 3, 2, 4], [3, 1, 4, 2]];
    assert_eq!(
        [0, 0x8000, 0x4000, 0x2000, 0xa000].map(|flips| indices(&flipped_tile(flips))),
        expected
    );
}

#[test]
fn equal_colours_keep_their_indices_and_a_z_index_reorders() {
    let layers = [layer(VISIBLE, 0, 0, 255), layer(VISIBLE, 0, 0, 255)];
    let stacked = |z_index| {
        file(
            1,
            &[&layers[..], &[pixels(0, z_index, [4, 4, 0, 0]), pixels(1, 0, [5, 0, 5, 0])]]
                .concat(),
        )
    };
    assert_eq!([indices(&stacked(0)), indices(&stacked(1))], [[5, 4, 5, 0], [4, 4, 5, 0]]);
    let art = Art::decode(&stacked(0)).unwrap();
    assert_eq!((art.image()[(1, 1)].a, art.frames()[0].duration), (0, 0.25));
}

#[test]
fn reference_layers_and_the_children_of_hidden_groups_do_not_show() {
    let chunks = [
        layer(0, 1, 0, 255),
        layer(VISIBLE, 1, 1, 255),
        layer(VISIBLE, 0, 2, 255),
        layer(VISIBLE, 0, 0, 255),
        layer(VISIBLE | 64, 0, 0, 255),
        pixels(2, 0, [1; 4]),
        pixels(3, 0, [0, 2, 0, 0]),
        pixels(4, 0, [3; 4]),
    ];
    assert_eq!(indices(&file(1, &chunks)), [0, 2, 0, 0]);
}

#[test]
fn a_background_shows_the_transparent_index() {
    let art = Art::decode(&file(1, &[layer(VISIBLE | 8, 0, 0, 255), pixels(0, 0, [0, 1, 0, 0])]))
        .unwrap();
    assert_eq!(art.image().pixels()[..2], [Color::WHITE, Color::RED]);
}

#[test]
fn a_group_fades_as_one_where_the_header_says_so() {
    let child = layer(VISIBLE, 0, 1, 255);
    let chunks = [
        layer(VISIBLE, 1, 0, 128),
        child.clone(),
        child,
        pixels(1, 0, [1; 4]),
        pixels(2, 0, [3; 4]),
    ];
    let first_pixel = |flags| Art::decode(&file(flags, &chunks)).unwrap().image()[(0, 0)];
    assert_eq!([first_pixel(1), first_pixel(3)], [Color::BLUE, Color::BLUE.with_alpha(128)]);
}
