//! A few lines can ask for unbounded work. Each way of asking is refused, and real use is well within the limits.

use super::mistakes::diagnostics_of;

const HEAD: &str = "schema: {id: long}\n";

#[test]
fn a_spec_past_a_limit_is_refused() {
    let laughs: String = (1..12)
        .map(|n| format!("x-{n}: &a{n} [{}]\n", vec![format!("*a{}", n - 1); 10].join(", ")))
        .collect();
    let doubling: String =
        (1..60).map(|n| format!("  v{n}: \"{{{{ v{0} }}}}{{{{ v{0} }}}}\"\n", n - 1)).collect();
    let deepening: String = (1..200).map(|n| format!("x-{n}: &a{n} [*a{}]\n", n - 1)).collect();
    let numbers = format!("{:?}", (0..100).collect::<Vec<_>>());
    let repeat = |times: u64, inner: &str| format!("[repeat: {{times: {times}, commits: {inner}}}]");
    let template = |text: &str| format!("vars: {{a: 1}}\ntags: [\"{text}\"]\ncommits: [create]");
    for spec in [
        format!("x-0: &a0 [lol]\n{laughs}commits: [create]"),
        format!("x-0: &a0 [lol]\n{deepening}commits: [create]"),
        format!("x-deep: {}", "[".repeat(100_000)),
        format!("x-deep:\n{}", "- ".repeat(100_000)),
        format!("commits: [create, delete: id > {}]", vec!["1"; 200_000].join("+")),
        format!("commits: [create, delete: {}true{}]", "(".repeat(50_000), ")".repeat(50_000)),
        format!("matrix: {{a: {numbers}, b: {numbers}, c: {numbers}}}\ncommits: [create]"),
        format!("matrix: {{a: {numbers}, b: {numbers}}}\ncommits: {}", repeat(1000, "[empty]")),
        format!("commits: {}", repeat(u64::MAX, "[empty]")),
        format!("commits: {}", repeat(1000, &repeat(1000, &repeat(1000, "[]")))),
        format!("commits: {}", repeat(20_000, "[empty]")) + "\nversions: all",
        format!("commits: {}", repeat(2, "[append: {generate: {count: 600000000, columns: {id: i}}}]")),
        "commits: [append: {generate: {count: 1000000000000, columns: {id: i}}}]".to_owned(),
        "commits: [append: {generate: {count: 900000000, rows_per_file: 1, columns: {id: i}}}]".to_owned(),
        "commits: [{create: , then: [checkpoint: {parts: 4000000000}]}]".to_owned(),
        format!("vars:\n  v0: ab\n{doubling}commits: [create]"),
        template("{{ 'x' * 10**9 }}"),
        template("{{ 'x' * 10**7 }}"),
        template("{{ [1] * 10**12 }}"),
        template("{{ ([1] * 10**12) | join }}"),
        template("{{ ('x' * 10**5) | replace('x', 'y' * 10**5) }}"),
        template("{{ '%999999999999d' | format(1) }}"),
        template("{{ range(10**9) | list }}"),
        template("{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}"),
        template("{% for a in range(99999) %}{{ 'x' * 1000 }}{% endfor %}"),
        template(&format!("{{{{ {} }}}}", vec!["1"; 100_000].join("+"))),
    ] {
        let found = diagnostics_of(&format!("{HEAD}{spec}"));
        let shown: String = spec.chars().take(200).collect();
        assert!(
            matches!(&found[..], [only] if only.code.number == 1103),
            "{shown}\n{:?}",
            found.iter().map(|diagnostic| &diagnostic.message).collect::<Vec<_>>()
        );
    }
}

#[test]
fn deep_types_long_lists_and_many_rewrites_build() {
    let deep = format!(
        "schema: {{a: \"{}int{}\"}}\ncommits: [append: [[{}1{}]]]",
        "array<".repeat(30),
        ">".repeat(30),
        "[".repeat(30),
        "]".repeat(30)
    );
    let listed = format!(
        "{HEAD}commits: [append: [1, 2], {{delete: 'id IN ({})', expect: {{rows: [1]}}}}]",
        (2..3000).map(|n| n.to_string()).collect::<Vec<_>>().join(", ")
    );
    let rewritten = format!(
        "{HEAD}commits:\n  - append: {{generate: {{count: 9000, columns: {{id: i}}}}}}\n  - repeat: {{times: 60, commits: [update: {{set: {{id: id + 2}}, where: id % 2 = 0}}]}}\n  - {{empty: , expect: {{any: id = 8998 + 120, count: 9000}}}}"
    );
    for spec in [deep, listed, rewritten] {
        assert_eq!(diagnostics_of(&spec), []);
    }
}
