//! 64-bit integers, as pairs of 32-bit ones. What is rare, or long, is left to the runtime's helpers.

use super::Lowering;
use super::int32::{
    add, and, biased, compare, is_zero, or, shift_left, shift_right, shift_signed, signed, subtract, xor,
};
use crate::expression::{ANY_WORD, Expression, Kind, Value, WORD, list};
use wasmparser::Operator;

type Pair = [Expression; 2];
type Binary = fn(&Expression, &Expression) -> Expression;

fn zero() -> Expression {
    Expression::integer(0)
}

fn left([low, high]: &Pair, by: i64) -> Pair {
    match by {
        0 => [low.clone(), high.clone()],
        1..32 => [shift_left(low, by), or(&shift_left(high, by), &shift_right(low, 32 - by))],
        _ => [zero(), shift_left(low, by - 32)],
    }
}

fn right([low, high]: &Pair, by: i64, is_signed: bool) -> Pair {
    let shift = if is_signed { shift_signed } else { shift_right };
    match by {
        0 => [low.clone(), high.clone()],
        1..32 => [or(&shift_right(low, by), &shift_left(high, 32 - by)), shift(high, by)],
        _ => [shift(high, by - 32), if is_signed { shift_signed(high, 31) } else { zero() }],
    }
}

fn rotated(a: &Pair, by: i64) -> Pair {
    let ([a, b], [c, d]) = (left(a, by), right(a, -by & 63, false));
    [or(&a, &c), or(&b, &d)]
}

impl Lowering<'_> {
    pub(super) fn pop_pair(&mut self) -> Pair {
        let mut halves = self.pop_value().parts;
        [halves.remove(0), halves.remove(0)]
    }

    fn atoms(&mut self, pair: Pair) -> Pair {
        pair.map(|half| self.atom(half.exact()))
    }

    /// Calls a helper that returns both halves.
    pub(super) fn push_from_helper<'a>(&mut self, helper: &str, arguments: impl IntoIterator<Item = &'a Expression>) {
        let halves = [(); 2].map(|()| Expression::variable(self.temporary(), ANY_WORD));
        self.line(format!("{}=H.{helper}({})", list(&halves), list(arguments)));
        self.push(halves);
    }

    pub(super) fn push_extended(&mut self, low: Expression, is_signed: bool) {
        let low = if is_signed { self.atom(low) } else { low };
        let high = if is_signed { shift_signed(&low, 31) } else { zero() };
        self.push([low, high]);
    }

    fn pop_low(&mut self) -> Expression {
        let [low, high] = self.pop_pair();
        self.discard(&high);
        low
    }

    fn pop_pairs(&mut self) -> [Pair; 2] {
        let second = self.pop_pair();
        [self.pop_pair(), second]
    }

    fn halfwise(&mut self, op: Binary) {
        let [a, b] = self.pop_pairs();
        self.push([op(&a[0], &b[0]), op(&a[1], &b[1])]);
    }

    /// The low halves are combined unwrapped, and what is left above their 32 bits is the carry or the borrow.
    fn carrying(&mut self, sign: char, op: Binary) {
        let [a, b] = self.pop_pairs();
        let low =
            Expression::of(Kind::Integer(-WORD, 2 * WORD), &format!("(#{sign}#)"), &[&a[0].exact(), &b[0].exact()]);
        let low = self.store(low);
        let carry = Expression::of(Kind::Integer(-1, 1), &format!("(#//{WORD})"), &[&low]);
        self.push([low, add(&op(&a[1], &b[1]), &carry)]);
    }

    fn shift(&mut self, helper: &str, known: fn(&Pair, i64) -> Pair) {
        let (by, a) = (self.pop_low(), self.pop_pair());
        let by = and(&by, &Expression::integer(63));
        match by.constant() {
            Some(by) => {
                let a = self.atoms(a);
                self.push(known(&a, by));
            }
            None => self.push_from_helper(helper, a.iter().chain([&by])),
        }
    }

    fn by_helper(&mut self, helper: &str) {
        let pairs = self.pop_pairs();
        self.push_from_helper(helper, pairs.as_flattened());
    }

    /// The high halves go first. Where they were just loaded and did not trap, the low ones cannot, and may be skipped.
    fn equality(&mut self, sign: &str, join: Binary) {
        let is_safe = |value: &Value| value.whole.is_some() || !value.parts[0].is_volatile;
        let may_skip = self.stack.iter().rev().take(2).all(is_safe);
        let [a, b] = self.pop_pairs();
        let [low, high] = [0, 1].map(|half| compare(&a[half], sign, &b[half]));
        let is_volatile = low.is_volatile || high.is_volatile;
        let joined = join(&high, &Expression { is_volatile: low.is_volatile && !may_skip, ..low });
        self.push([Expression { is_volatile, ..joined }]);
    }

    fn order(&mut self, sign: &str, is_signed: bool) {
        let [a, b] = self.pop_pairs().map(|pair| self.atoms(pair));
        let [first, second] = [&a[1], &b[1]].map(|high| if is_signed { biased(high) } else { high.clone() });
        let tests = [compare(&a[1], "==", &b[1]), compare(&a[0], sign, &b[0]), compare(&first, sign, &second)];
        self.push([Expression::of(Kind::Condition, "(if # then # else #)", &tests.each_ref())]);
    }

    fn count(&mut self, template: &str) {
        let [low, high] = self.pop_pair();
        self.push([Expression::of(Kind::Integer(0, 64), template, &[&low.exact(), &high.exact()]), zero()]);
    }

    fn extend_low(&mut self, bits: u32) {
        let low = signed(&self.pop_low(), bits);
        self.push_extended(low, true);
    }

    pub(super) fn int64(&mut self, operator: &Operator) -> bool {
        use Operator::*;
        match operator {
            I64Add => self.carrying('+', add),
            I64Sub => self.carrying('-', subtract),
            I64Mul => self.by_helper("multiplyLong"),
            I64DivU => self.by_helper("divideLong"),
            I64RemU => self.by_helper("remainderLong"),
            I64DivS => self.by_helper("divideLongSigned"),
            I64RemS => self.by_helper("remainderLongSigned"),
            I64And => self.halfwise(and),
            I64Or => self.halfwise(or),
            I64Xor => self.halfwise(xor),
            I64Shl => self.shift("shiftLeft", left),
            I64ShrU => self.shift("shiftRight", |a, by| right(a, by, false)),
            I64ShrS => self.shift("shiftRightSigned", |a, by| right(a, by, true)),
            I64Rotl => self.shift("rotateLeft", rotated),
            I64Rotr => self.shift("rotateRight", |a, by| rotated(a, -by & 63)),
            I64Eq => self.equality("==", and),
            I64Ne => self.equality("~=", or),
            I64LtU => self.order("<", false),
            I64LeU => self.order("<=", false),
            I64GtU => self.order(">", false),
            I64GeU => self.order(">=", false),
            I64LtS => self.order("<", true),
            I64LeS => self.order("<=", true),
            I64GtS => self.order(">", true),
            I64GeS => self.order(">=", true),
            I64Clz => self.count("H.leadingZerosLong(#,#)"),
            I64Ctz => self.count("H.trailingZerosLong(#,#)"),
            I64Popcnt => self.count("(H.countOnes(#)+H.countOnes(#))"),
            I64Extend8S => self.extend_low(8),
            I64Extend16S => self.extend_low(16),
            I64Extend32S => self.extend_low(32),
            I64ExtendI32U | I64ExtendI32S => {
                let low = self.pop();
                self.push_extended(low, matches!(operator, I64ExtendI32S));
            }
            I64Eqz => {
                let [low, high] = self.pop_pair();
                self.push([is_zero(&or(&low, &high))]);
            }
            I32WrapI64 => {
                let low = self.pop_low();
                self.push([low]);
            }
            _ => return false,
        }
        true
    }
}
