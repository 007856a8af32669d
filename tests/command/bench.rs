use crate::support::*;

#[test]
fn throughput_reports_every_method() {
    let report = json(palbatch(".", "bench throughput --sprites 300 --frames 2 --json").output());
    assert!(!report["renderer"].as_str().unwrap().is_empty());
    let results = report["results"].as_array().unwrap();
    let methods: Vec<_> = results.iter().map(|result| result["method"].as_str().unwrap()).collect();
    assert_eq!(methods, ["baseline", "tint", "layers", "baked", "mask", "indexed"]);
    for result in results {
        assert_eq!(result["draws"] == 1, result["method"] != "baked", "{result}");
        assert!(
            result["frame_ms"].as_f64().unwrap() > 0.0 && result["cpu_ms"].as_f64().unwrap() > 0.0
        );
    }
}

#[test]
fn throughput_prints_a_table_of_the_chosen_methods() {
    let arguments =
        "bench throughput --sprites 9 --size 2 --soft --frames 1 --methods mask,baseline";
    let (table, _) = succeeded(palbatch(".", arguments).output());
    let rows: Vec<_> = table.lines().skip(2).filter_map(|row| row.split(' ').next()).collect();
    assert_eq!(rows, ["mask", "baseline"]);
}

#[test]
fn every_experiment_gives_json_and_a_page_of_charts() {
    let folder = tempfile::tempdir().unwrap();
    let experiments = [
        ("throughput --sprites 10,20 --size 64 --methods mask --frames 1 --find-most", 2),
        ("packing --quads 2000 --frames 1", 3),
        ("shader-math --calls 2", 18),
        ("overdraw", 2),
    ];
    for (arguments, rows) in experiments {
        let report =
            json(palbatch(&folder, &format!("bench {arguments} --json --report a.html")).output());
        assert_eq!(report["results"].as_array().unwrap().len(), rows, "{report}");
        assert_eq!(report["results"][0]["most_at_60_fps"].is_u64(), arguments.contains("most"));
        let page = std::fs::read_to_string(folder.path().join("a.html")).unwrap();
        assert!(
            page.matches("<svg").count() == 2
                && page.contains(report["renderer"].as_str().unwrap())
        );
    }
}

#[test]
fn the_checked_frame_of_a_deep_scene_is_a_culled_one() {
    let arguments = "bench throughput --sprites 70000 --size 32 --methods mask --frames 2 --json";
    let report = json(palbatch(".", arguments).output());
    assert!(report["results"][0]["culled_sprites"].as_u64().unwrap() > 35_000, "{report}");
}

#[test]
fn the_floor_passes_its_check_and_refuses_soft_sprites() {
    let arguments = "bench throughput --sprites 3000 --frames 1 --methods floor";
    succeeded(palbatch(".", arguments).output());
    assert_refused(&mut palbatch(".", &format!("{arguments} --soft")), &["floor", "--soft"]);
}
