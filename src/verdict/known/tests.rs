use super::*;
use crate::error::Result;
use crate::suite::format::Level;
use crate::verdict::Standing;

fn rewritten(text: &str) -> Result<String> {
    Ok(KnownFailures::parse(text)?.to_yaml())
}

#[test]
fn a_rewrite_migrates_sorts_and_keeps_every_note_and_comment() {
    let typed = r"# top
format_version: 1
readers:
  duck:
    # about z
    z:
      note: 'it''s é #1' # after é
      error:
      - b # flaky
      - a
    '007':
      note: |
        one
        # two
      wrong: [read_v1] # why
# end
";
    let tidy = r#"# top
format_version: 2
readers:
  duck:
    unsupported: any
    tables:
      "007":
        note: "one\n# two\n"
        # why
        wrong: [read_v1]
      # about z
      z:
        # after é
        note: "it's é #1"
        # flaky
        error: [a, b]
# end
"#;
    assert_eq!(rewritten(&typed.replace('\n', "\r\n")).unwrap(), tidy);
    assert_eq!(rewritten(tidy).unwrap(), tidy);
}

#[test]
fn a_long_list_wraps_and_reads_back() {
    let names: Vec<_> = (100..200).map(|number| format!("read_v{number}")).collect();
    let typed = format!("format_version: 1\nwriters: {{e: {{t: {{wrong: [{}]}}}}}}", names.join(", "));
    let text = rewritten(&typed).unwrap();
    assert!(text.lines().all(|line| line.len() <= 110) && text.lines().count() < 25, "{text}");
    assert_eq!(text.matches("read_v").count(), 100);
    assert_eq!(rewritten(&text).unwrap(), text);
}

#[test]
fn control_characters_are_escaped_and_read_back() {
    let text =
        rewritten(r#"{format_version: 2, readers: {"e\x7f": {tables: {t: {note: "\e\x9b"}}}}}"#).unwrap();
    assert!(text.contains(r#""e\u007f":"#) && text.contains(r#"note: "\u001b\u009b""#), "{text}");
    assert_eq!(rewritten(&text).unwrap(), text);
}

#[test]
fn mistakes_are_named() {
    for (text, cause) in [
        ("format_version: 3\nother: 1", "version 3"),
        ("readers: {}", "format_version"),
        ("format_version: two", "must be a number"),
        ("format_version: 1\nreaders: {e: {t: {wrnog: [a]}}}", "wrnog"),
        ("format_version: 1\nreaders: {e: {t: {wrong: [a], error: [a]}}}", "t/a is listed twice"),
        ("format_version: 1\nreaders: {e: {t: {wrong: [a]}, t: {wrong: [b]}}}", "duplicate"),
        ("format_version: 2\nreaders: {e: {t: {wrong: [a]}}}", "`tables`"),
        ("format_version: 2\nreaders: {e: {unsupported: cdf}}", "`any` or a list"),
        ("format_version: 2\nreaders: {e: {unsupported: [read+]}}", "`any` or a list"),
    ] {
        assert!(rewritten(text).unwrap_err().to_string().contains(cause), "{text}");
    }
}

/// Sixty checks whose outcomes mostly follow from one need that the engine lacks.
fn random_run(random: &mut fastrand::Rng, needs: &[BTreeSet<String>]) -> Run {
    let lacking = ["read", "cdf", "timestamp", "variantType"][random.usize(..4)];
    let mut results = Vec::new();
    for (number, needs) in needs.iter().enumerate() {
        let outcome = match random.usize(..20) {
            0 => Outcome::Wrong,
            1 => Outcome::Unsupported,
            2 => Outcome::Pass,
            _ if needs.contains(lacking) => Outcome::Unsupported,
            _ => Outcome::Pass,
        };
        let mut result: CheckResult = serde_json::from_value(serde_json::json!({
            "table": format!("t{}", number / 4), "check": format!("c{}", number % 4),
            "level": "must", "query": "", "outcome": outcome, "micros": 0,
        }))
        .unwrap();
        result.facts.needs = needs.clone();
        results.push(result);
    }
    Run {
        engine: "e".to_owned(),
        version: String::new(),
        role: Role::Reader,
        store: TableStore::Local,
        traffic: None,
        greeting: None,
        causes: Vec::new(),
        comparison: None,
        level: Level::Must,
        command: String::new(),
        parts: Vec::new(),
        results,
        missing_shards: Vec::new(),
    }
}

fn random_needs(random: &mut fastrand::Rng) -> BTreeSet<String> {
    let mut needs = BTreeSet::from([if random.bool() { "read" } else { "cdf" }.to_owned()]);
    for need in ["timestamp", "variantType"] {
        if random.bool() {
            needs.insert(need.to_owned());
        }
    }
    needs
}

/// The list, saved and read again, accepts each of these results and no other outcome of its check.
#[track_caller]
fn assert_holds_exactly(known: &KnownFailures, run: &Run, results: &[CheckResult]) {
    let text = known.to_yaml();
    let known = KnownFailures::parse(&text).unwrap();
    for outcome in [Outcome::Pass, Outcome::Unsupported, Outcome::Wrong] {
        let changed = results.iter().map(|result| CheckResult { outcome, ..result.clone() });
        let mut next = Run { results: changed.collect(), ..run.clone() };
        known.mark(&mut next);
        for (result, marked) in results.iter().zip(&next.results) {
            let fails = Standing::of(marked, Level::Must).fails_run();
            assert_eq!(fails, outcome != result.outcome, "{} as {outcome} in\n{text}", result.id());
        }
    }
}

#[test]
fn an_update_holds_what_ran_to_its_outcome_and_the_rest_to_what_it_was() {
    for seed in 0..30 {
        let mut random = fastrand::Rng::with_seed(seed);
        let needs: Vec<_> = (0..60).map(|_| random_needs(&mut random)).collect();
        let (before, after) = (random_run(&mut random, &needs), random_run(&mut random, &needs));
        let mut known = KnownFailures::new();
        known.update(&before, ListRefresh::WholeSuite(&BTreeMap::new()), &[]);
        assert_holds_exactly(&known, &before, &before.results);

        let cut = random.usize(1..60);
        let part = Run { results: after.results[..cut].to_vec(), ..after };
        let mut unasked = Vec::new();
        for result in before.results[cut..].iter().cloned() {
            unasked.push(UnaskedCheck {
                table: result.table,
                check: result.check,
                needs: result.facts.needs,
            });
        }
        known.update(
            &part,
            if random.bool() { ListRefresh::AllBut(&unasked) } else { ListRefresh::Part },
            &[],
        );
        assert_holds_exactly(&known, &part, &part.results);
        assert_holds_exactly(&known, &before, &before.results[cut..]);
    }
}

#[test]
fn an_update_on_s3_writes_only_the_differences_and_leaves_the_local_list() {
    let no_tables = BTreeMap::new();
    let whole_suite = ListRefresh::WholeSuite(&no_tables);
    for seed in 0..30 {
        let mut random = fastrand::Rng::with_seed(seed);
        let needs: Vec<_> = (0..60).map(|_| random_needs(&mut random)).collect();
        let local = random_run(&mut random, &needs);
        let mut known = KnownFailures::new();
        known.update(&local, whole_suite, &[]);
        let local_text = known.to_yaml();
        let alike = Run { store: TableStore::S3, ..local.clone() };
        assert_holds_exactly(&known, &alike, &alike.results);

        for refresh in [ListRefresh::Part, whole_suite, ListRefresh::Part] {
            let different = Run { store: TableStore::S3, ..random_run(&mut random, &needs) };
            known.update(&different, refresh, &[]);
            assert!(known.to_yaml().starts_with(&format!("{local_text}readers_on_s3:\n")));
            assert_holds_exactly(&known, &different, &different.results);
            assert_holds_exactly(&known, &local, &local.results);
        }
        known.update(&alike, whole_suite, &[]);
        assert_eq!(known.to_yaml(), local_text, "seed {seed}");
    }
}
