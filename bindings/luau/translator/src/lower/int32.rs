//! 32-bit integers. Sums and products stay plain arithmetic, unwrapped, for as long as a double holds them exactly.

use super::Lowering;
use crate::expression::{ANY_WORD, Expression, Kind, SIGN, WORD};
use wasmparser::Operator;

const EXACT: i128 = 1 << 52;

/// An expression whose value lies between the least and the greatest of `ends`, if a double holds them all.
fn within(ends: [i128; 4], template: &str, operands: &[&Expression]) -> Option<Expression> {
    let (low, high) = (*ends.iter().min()?, *ends.iter().max()?);
    // A negative number times zero is a negative zero, which must be wrapped away too.
    let low = if operands.iter().any(|operand| operand.range().0 < 0) { low.min(-1) } else { low };
    (-EXACT < low && high < EXACT).then(|| Expression::of(Kind::Integer(low as i64, high as i64), template, operands))
}

fn arithmetic(a: &Expression, b: &Expression, template: &str, op: fn(i128, i128) -> i128) -> Option<Expression> {
    if let (Some(a), Some(b)) = (a.constant(), b.constant()) {
        return Some(Expression::integer(op(a.into(), b.into()) as i64));
    }
    let attempt = |a: Expression, b: Expression| {
        let ((a0, a1), (b0, b1)) = (a.range(), b.range());
        within([(a0, b0), (a0, b1), (a1, b0), (a1, b1)].map(|(x, y)| op(x.into(), y.into())), template, &[&a, &b])
    };
    attempt(a.loose(), b.loose()).or_else(|| attempt(a.exact(), b.exact()))
}

pub fn add(a: &Expression, b: &Expression) -> Expression {
    match (a.constant(), b.constant()) {
        (_, Some(0)) => a.clone(),
        (Some(0), _) => b.clone(),
        (_, Some(negative)) if negative > SIGN => subtract(a, &Expression::integer(-negative)),
        _ => arithmetic(a, b, "(#+#)", |a, b| a + b).expect("a sum of two words is exact"),
    }
}

pub fn subtract(a: &Expression, b: &Expression) -> Expression {
    match b.constant() {
        Some(0) => a.clone(),
        Some(negative) if negative > SIGN => add(a, &Expression::integer(-negative)),
        _ => arithmetic(a, b, "(#-#)", |a, b| a - b).expect("a difference of two words is exact"),
    }
}

fn multiply(a: &Expression, b: &Expression) -> Expression {
    arithmetic(a, b, "(#*#)", |a, b| a * b)
        .unwrap_or_else(|| Expression::of(ANY_WORD, "H.multiply(#,#)", &[&a.exact(), &b.exact()]))
}

fn bitwise(a: &Expression, b: &Expression, template: &str, high: i64, op: fn(i64, i64) -> i64) -> Expression {
    match (a.constant(), b.constant()) {
        (Some(a), Some(b)) => Expression::integer(op(a, b)),
        (_, Some(b)) if op(0, b) == 0 && op(WORD - 1, b) == WORD - 1 => a.clone(),
        (Some(_), None) => bitwise(b, a, template, high, op),
        _ => Expression::of(Kind::Integer(0, high), template, &[&a.loose(), &b.loose()]),
    }
}

/// `and` and `or` of two conditions, if the second may be skipped.
fn logical(a: &Expression, b: &Expression, template: &str) -> Option<Expression> {
    (a.kind == Kind::Condition && b.kind == Kind::Condition && !b.is_volatile)
        .then(|| Expression::of(Kind::Condition, template, &[a, b]))
}

pub fn and(a: &Expression, b: &Expression) -> Expression {
    let high = a.exact().range().1.min(b.exact().range().1);
    logical(a, b, "(# and #)").unwrap_or_else(|| bitwise(a, b, "A(#,#)", high, |a, b| a & b))
}

fn filled(a: &Expression, b: &Expression) -> i64 {
    ((a.exact().range().1 | b.exact().range().1) as u64 + 1).next_power_of_two() as i64 - 1
}

pub fn or(a: &Expression, b: &Expression) -> Expression {
    logical(a, b, "(# or #)").unwrap_or_else(|| bitwise(a, b, "O(#,#)", filled(a, b), |a, b| a | b))
}

pub fn xor(a: &Expression, b: &Expression) -> Expression {
    bitwise(a, b, "X(#,#)", filled(a, b), |a, b| a ^ b)
}

pub fn shift_left(a: &Expression, by: i64) -> Expression {
    let product = arithmetic(a, &Expression::integer(1 << by), "(#*#)", |a, b| a * b);
    product.unwrap_or_else(|| Expression::of(ANY_WORD, &format!("SL(#,{by})"), &[&a.loose()]))
}

pub fn shift_right(a: &Expression, by: i64) -> Expression {
    let shifted = || Expression::of(Kind::Integer(0, a.exact().range().1 >> by), &format!("SR(#,{by})"), &[&a.loose()]);
    a.constant().map_or_else(shifted, |a| Expression::integer(a >> by))
}

pub fn shift_signed(a: &Expression, by: i64) -> Expression {
    Expression::of(ANY_WORD, &format!("SA(#,{by})"), &[&a.loose()])
}

/// With the sign bit flipped, signed numbers are in unsigned order.
pub fn biased(a: &Expression) -> Expression {
    xor(a, &Expression::integer(SIGN)).exact()
}

/// The low bits of `a`, as a number that may be negative.
pub fn signed(a: &Expression, bits: u32) -> Expression {
    let sign = 1 << (bits - 1);
    let flipped = xor(&and(a, &Expression::integer(2 * sign - 1)), &Expression::integer(sign)).exact();
    Expression::of(Kind::Integer(-sign, sign - 1), &format!("(#-{sign})"), &[&flipped])
}

pub fn compare(a: &Expression, sign: &str, b: &Expression) -> Expression {
    Expression::of(Kind::Condition, &format!("(#{sign}#)"), &[&a.exact(), &b.exact()])
}

pub fn is_zero(a: &Expression) -> Expression {
    match a.kind {
        Kind::Condition => Expression::of(Kind::Condition, "(not #)", &[a]),
        _ => compare(a, "==", &Expression::integer(0)),
    }
}

fn unary(operator: &Operator) -> Option<fn(&Expression) -> Expression> {
    const COUNT: Kind = Kind::Integer(0, 32);
    Some(match operator {
        Operator::I32Eqz => is_zero,
        Operator::I32Clz => |a| Expression::of(COUNT, "bit32.countlz(#)", &[&a.loose()]),
        Operator::I32Ctz => |a| Expression::of(COUNT, "bit32.countrz(#)", &[&a.loose()]),
        Operator::I32Popcnt => |a| Expression::of(COUNT, "H.countOnes(#)", &[&a.exact()]),
        Operator::I32Extend8S => |a| signed(a, 8),
        Operator::I32Extend16S => |a| signed(a, 16),
        _ => return None,
    })
}

fn shift(
    a: &Expression,
    b: &Expression,
    builtin: &str,
    known: Option<fn(&Expression, i64) -> Expression>,
) -> Expression {
    let by = and(b, &Expression::integer(31));
    match (by.constant(), known) {
        (Some(by), Some(known)) => known(a, by),
        _ => Expression::of(ANY_WORD, &format!("{builtin}(#,#)"), &[&a.loose(), &by.exact()]),
    }
}

fn divide(a: &Expression, b: &Expression, by_constant: Option<&str>, helper: &str) -> Expression {
    match by_constant.filter(|_| b.constant().is_some_and(|b| b != 0)) {
        Some(template) => Expression::of(ANY_WORD, template, &[&a.exact(), &b.exact()]),
        None => Expression::of(ANY_WORD, &format!("H.{helper}(#,#)"), &[&a.exact(), &b.exact()]).volatile(),
    }
}

fn binary(operator: &Operator) -> Option<fn(&Expression, &Expression) -> Expression> {
    use Operator::*;
    Some(match operator {
        I32Add => add,
        I32Sub => subtract,
        I32Mul => multiply,
        I32And => and,
        I32Or => or,
        I32Xor => xor,
        I32Shl => |a, b| shift(a, b, "SL", Some(shift_left)),
        I32ShrU => |a, b| shift(a, b, "SR", Some(shift_right)),
        I32ShrS => |a, b| shift(a, b, "SA", None),
        I32Rotl => |a, b| shift(a, b, "bit32.lrotate", None),
        I32Rotr => |a, b| shift(a, b, "bit32.rrotate", None),
        I32DivU => |a, b| divide(a, b, Some("(#//#)"), "divide"),
        I32RemU => |a, b| divide(a, b, Some("(#%#)"), "remainder"),
        I32DivS => |a, b| divide(a, b, None, "divideSigned"),
        I32RemS => |a, b| divide(a, b, None, "remainderSigned"),
        I32Eq => |a, b| compare(a, "==", b),
        I32Ne => |a, b| compare(a, "~=", b),
        I32LtU => |a, b| compare(a, "<", b),
        I32LeU => |a, b| compare(a, "<=", b),
        I32GtU => |a, b| compare(a, ">", b),
        I32GeU => |a, b| compare(a, ">=", b),
        I32LtS => |a, b| compare(&biased(a), "<", &biased(b)),
        I32LeS => |a, b| compare(&biased(a), "<=", &biased(b)),
        I32GtS => |a, b| compare(&biased(a), ">", &biased(b)),
        I32GeS => |a, b| compare(&biased(a), ">=", &biased(b)),
        _ => return None,
    })
}

impl Lowering<'_> {
    pub(super) fn int32(&mut self, operator: &Operator) -> bool {
        let result = if let Some(op) = unary(operator) {
            op(&self.pop())
        } else if let Some(op) = binary(operator) {
            let [a, b] = self.pop_two();
            op(&a, &b)
        } else {
            return false;
        };
        self.push([result]);
        true
    }
}
