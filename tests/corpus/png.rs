use palbatch::{Color, Image};

use crate::corpus;

#[test]
#[ignore = "needs PALBATCH_CORPUS"]
fn every_kind_of_png_has_the_published_pixels() {
    let listing = std::fs::read_to_string(corpus("png/pngsuite/expected.tsv")).unwrap();
    assert!(listing.lines().count() > 10);
    for row in listing.lines().skip(1) {
        let [name, raw, expanded] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let path = corpus("png/pngsuite").join(name);
        let (image, bytes) = (Image::load(&path).unwrap(), std::fs::read(&path).unwrap());
        let (depth, kind) = (usize::from(bytes[24]), bytes[25]);
        let has_alpha = kind & 4 != 0 || bytes.windows(4).any(|tag| tag == b"tRNS");
        let channels = |&Color { r, g, b, a }: &Color| {
            let color = if kind & 2 == 0 { vec![r] } else { vec![r, g, b] };
            color.into_iter().chain(has_alpha.then_some(a))
        };
        let samples: Vec<u8> = image.pixels().iter().flat_map(channels).collect();
        assert_eq!(crc32fast::hash(&samples).to_string(), expanded, "{name}");
        if kind == 3 {
            let pack =
                |indices: &[u8]| (1..).zip(indices).map(|(n, i)| i << (8 - n * depth)).sum::<u8>();
            let rows = image.indices().unwrap().chunks(image.size().x as usize);
            let packed: Vec<u8> = rows.flat_map(|row| row.chunks(8 / depth).map(pack)).collect();
            assert_eq!(crc32fast::hash(&packed).to_string(), raw, "{name} keeps its indices");
        }
    }
}
