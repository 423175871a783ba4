//! Every instruction on edge values, as arguments and as constants, since constants take other paths.

use crate::pair::Pair;
use wasmtime::{Engine, Val};

const INTEGER_UNARY: &str = "clz ctz popcnt extend8_s extend16_s";
const INTEGER_BINARY: &str = "add sub mul div_s div_u rem_s rem_u and or xor shl shr_s shr_u rotl rotr";
const INTEGER_TESTS: &str = "eq ne lt_s lt_u gt_s gt_u le_s le_u ge_s ge_u";
const FLOAT_UNARY: &str = "abs neg ceil floor trunc nearest sqrt";
const FLOAT_BINARY: &str = "add sub mul div min max copysign";
const FLOAT_TESTS: &str = "eq ne lt gt le ge";

pub fn edges(kind: &str) -> Vec<Val> {
    let powers = [0, 1, 5, 6, 7, 15, 16, 24, 31, 32, 53, 63].into_iter().map(|power| 1i64 << power);
    // The last two are just past a tie when rounded to an f32, by a bit that a double cannot hold.
    let odd = [0x1234_5678_9abc_def1, 0xffff_0000_ffff, 10, (1 << 62) + (1 << 38) + 1, i64::MIN + (1 << 39) + 1];
    let integers = powers.flat_map(|at| [at.wrapping_sub(1), at, at.wrapping_neg()]).chain([33, 65]).chain(odd);
    let sizes = [0.0, 1e-45, 5e-324, 1.1754942e-38, 0.1, 0.49999999999999994, 0.5, 1.0, 1.5, 2.5, 8388609.0];
    let limits = [2147483647.5, 2147483648.0, 2147483649.0, 4294967295.5, 4294967296.0, 4503599627370495.5];
    let huge = [9.223372036854775e18, 9.223372036854776e18, 1.8446744073709552e19, 3.4028235e38, 1e300];
    let floats = [&sizes[..], &limits, &huge, &[f64::INFINITY, f64::NAN]].concat().into_iter().flat_map(|it| [it, -it]);
    match kind {
        "i32" => integers.map(|value| Val::I32(value as i32)).collect(),
        "i64" => integers.map(Val::I64).collect(),
        "f32" => floats.map(|value| Val::F32((value as f32).to_bits())).collect(),
        _ => floats.map(|value| Val::F64(value.to_bits())).collect(),
    }
}

fn constant(value: &Val) -> String {
    match *value {
        Val::I32(word) => format!("(i32.const {word})"),
        Val::I64(long) => format!("(i64.const {long})"),
        Val::F32(bits) => format!("(f32.reinterpret_i32 (i32.const {bits}))"),
        Val::F64(bits) if f64::from_bits(bits).is_nan() => "(f64.const nan)".into(),
        Val::F64(bits) => format!("(f64.const {:?})", f64::from_bits(bits)),
        _ => unreachable!("edges are numbers"),
    }
}

/// Tries `body`, whose operands are `$a` and `$b`, on every pair of edge values.
fn check(engine: &Engine, body: &str, operands: &[&str], result: &str) {
    let (firsts, seconds) = (edges(operands[0]), edges(operands[operands.len() - 1]));
    let function = |name: String, a: &str, b: &str| {
        let (first, last, body) = (operands[0], operands[operands.len() - 1], body.replace("$a", a).replace("$b", b));
        format!(r#"(func (export "{name}") (param {first} {last}) (result {result}) {body})"#)
    };
    let (a, b) = ("(local.get 0)", "(local.get 1)");
    let mut functions = function("plain".into(), a, b);
    functions.extend(firsts.iter().enumerate().map(|(at, it)| function(format!("a{at}"), &constant(it), b)));
    functions.extend(seconds.iter().enumerate().map(|(at, it)| function(format!("b{at}"), a, &constant(it))));
    let data = r#"(data (i32.const 0) "\01\80\ff\7f\00\fe\81\55") (data (i32.const 65528) "\80\81\82\83\84\85\86\87")"#;
    let text = format!(r#"(module (memory (export "m") 1 40) {data} {functions})"#);
    let mut pair = Pair::new(engine, &wat::parse_str(text).unwrap());
    for (at, first) in firsts.iter().enumerate() {
        for (other, second) in seconds.iter().enumerate().take(if operands.len() > 1 { usize::MAX } else { 1 }) {
            for name in ["plain".into(), format!("a{at}"), format!("b{other}")] {
                pair.call(&name, &[*first, *second]).unwrap_or_else(|difference| panic!("{body}: {difference}"));
            }
        }
        assert!(pair.memories_agree(), "{body} left other bytes after {first:?}");
    }
}

fn check_each(kinds: [&str; 2], [unary, binary, tests]: [&str; 3]) {
    let engine = &Engine::default();
    for kind in kinds {
        unary.split(' ').for_each(|name| check(engine, &format!("({kind}.{name} $a)"), &[kind], kind));
        binary.split(' ').for_each(|name| check(engine, &format!("({kind}.{name} $a $b)"), &[kind; 2], kind));
        tests.split(' ').for_each(|name| check(engine, &format!("({kind}.{name} $a $b)"), &[kind; 2], "i32"));
        check(engine, "(select $a (local.get 0) $b)", &[kind, "i32"], kind);
    }
}

#[test]
fn integers() {
    check_each(["i32", "i64"], [INTEGER_UNARY, INTEGER_BINARY, INTEGER_TESTS]);
}

#[test]
fn floats() {
    check_each(["f32", "f64"], [FLOAT_UNARY, FLOAT_BINARY, FLOAT_TESTS]);
}

#[test]
fn a_choice_between_the_floats_that_are_compared() {
    let engine = &Engine::default();
    for (kind, test) in ["f32", "f64"].into_iter().flat_map(|kind| [(kind, "lt"), (kind, "gt"), (kind, "le")]) {
        for sides in ["$a $b", "$b $a"] {
            check(engine, &format!("(select {sides} ({kind}.{test} $a $b))"), &[kind; 2], kind);
        }
    }
}

#[test]
fn conversions() {
    let engine = &Engine::default();
    let convert = |to: &str, name: &str, from: &str| check(engine, &format!("({to}.{name} $a)"), &[from], to);
    for (integer, float) in [("i32", "f32"), ("i32", "f64"), ("i64", "f32"), ("i64", "f64")] {
        for sign in ["s", "u"] {
            convert(integer, &format!("trunc_{float}_{sign}"), float);
            convert(integer, &format!("trunc_sat_{float}_{sign}"), float);
            convert(float, &format!("convert_{integer}_{sign}"), integer);
        }
    }
    for (to, name, from) in [("i32", "wrap", "i64"), ("f32", "demote", "f64"), ("f64", "promote", "f32")] {
        convert(to, &format!("{name}_{from}"), from);
    }
    for (one, other) in [("i32", "f32"), ("f32", "i32"), ("i64", "f64"), ("f64", "i64")] {
        convert(one, &format!("reinterpret_{other}"), other);
    }
    for (name, from) in [("extend_i32_s", "i32"), ("extend_i32_u", "i32"), ("extend32_s", "i64")] {
        convert("i64", name, from);
    }
    convert("i32", "eqz", "i32");
    check(engine, "(i64.eqz $a)", &["i64"], "i32");
}

#[test]
fn unwrapped_integers_and_unrounded_floats_are_exact_where_they_are_used() {
    let engine = &Engine::default();
    for user in INTEGER_BINARY.split(' ').chain(INTEGER_TESTS.split(' ')) {
        let (loose, other) = ("(i32.sub (i32.shl $a (i32.const 19)) $b)", "(i32.mul (i32.extend8_s $b) (i32.eqz $a))");
        check(engine, &format!("(i32.{user} {loose} {other})"), &["i32"; 2], "i32");
    }
    check(engine, "(f64.convert_i32_u (i32.mul (i32.extend8_s $a) (i32.eqz $b)))", &["i32"; 2], "f64");
    check(engine, "(f64.promote_f32 (f32.add (f32.mul $a $b) (f32.sqrt $a)))", &["f32"; 2], "f64");
}

#[test]
fn a_sum_wraps_on_every_path_on_which_its_local_may_be_large() {
    let engine = &Engine::default();
    let (small, large) = ("(drop (i32.load (local.get 0)))", "(local.set 0 (i32.xor $a (i32.const -1)))");
    for before in [
        small.to_string(),
        format!("{small} {large}"),
        format!("(if $b (then {small}))"),
        format!("(if $b (then {small}) (else (return (i32.add (local.get 0) (i32.const 70)))))"),
        format!("{small} (if $b (then {large}))"),
        format!("(block (br_if 0 $b) {small})"),
        format!("(block (block (br_table 0 1 $b)) {small})"),
        // The second time round, the sum is of what the first time set.
        format!(
            "{small} (loop (i32.store (i32.const 0) (i32.lt_u (i32.add (local.get 0) (i32.const 70)) (i32.const 70)))
                {large} (local.get 1) (local.set 1 (i32.const 0)) (br_if 0))"
        ),
    ] {
        for step in [70, -70] {
            check(engine, &format!("{before} (i32.add (local.get 0) (i32.const {step}))"), &["i32"; 2], "i32");
        }
    }
}

#[test]
fn a_comparison_of_loaded_longs_traps_as_either_load_does() {
    let engine = &Engine::default();
    for other in ["(i64.const 1)", "(i64.load $b)", "(i64.load32_u offset=65402 $b)"] {
        for test in ["eq", "ne"] {
            check(engine, &format!("(i64.{test} (i64.load offset=65402 $a) {other})"), &["i32"; 2], "i32");
            check(engine, &format!("(i64.{test} {other} (i64.load $a))"), &["i32"; 2], "i32");
        }
    }
}

#[test]
fn memory_up_to_its_last_byte() {
    let engine = &Engine::default();
    let narrow = [("i32", "8"), ("i32", "16"), ("i64", "8"), ("i64", "16"), ("i64", "32")];
    for offset in ["offset=0", "offset=65402", "offset=4294967295"] {
        for (kind, bits) in narrow.into_iter().chain(["i32", "i64", "f32", "f64"].map(|kind| (kind, ""))) {
            for sign in if bits.is_empty() { &[""][..] } else { &["_s", "_u"] } {
                check(engine, &format!("({kind}.load{bits}{sign} {offset} $a)"), &["i32"], kind);
            }
            check(engine, &format!("({kind}.store{bits} {offset} $a $b)"), &["i32", kind], "");
        }
    }
    for body in [
        "(i64.store $a (i64.load (i32.add $b (i32.const 1))))",
        "(drop (i32.wrap_i64 (i64.load offset=65402 $a)))",
        "(memory.fill $a (i32.const 0x1a5) $b)",
        "(memory.copy $a (i32.const 1) $b)",
        "(memory.copy (i32.const 2) $a $b)",
    ] {
        check(engine, body, &["i32"; 2], "");
    }
    check(engine, "(memory.grow $a) (i32.store (i32.const 70000) (memory.size))", &["i32"], "i32");
}
