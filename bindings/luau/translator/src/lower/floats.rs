//! Floats, and conversions to and from them.

use super::Lowering;
use super::int32::signed;
use crate::expression::Kind::{Condition, Float, Unrounded};
use crate::expression::{ANY_WORD, Expression, Kind, WORD};
use wasmparser::Operator::{self, *};

/// The instructions that are one expression of their operands, with an `i64` counting as two.
fn template(operator: &Operator) -> Option<(Kind, &'static str)> {
    Some(match operator {
        F32Add => (Unrounded, "(#+#)"),
        F32Sub => (Unrounded, "(#-#)"),
        F32Mul => (Unrounded, "(#*#)"),
        F32Div => (Unrounded, "(#/#)"),
        F32Sqrt => (Unrounded, "math.sqrt(#)"),
        F32DemoteF64 | F32ConvertI32U => (Unrounded, "#"),
        F32ConvertI64U => (Unrounded, "H.stickyOfLong(#,#)"),
        F32ConvertI64S => (Unrounded, "H.stickyOfLongSigned(#,#)"),
        F64Add => (Float, "(#+#)"),
        F64Sub => (Float, "(#-#)"),
        F64Mul => (Float, "(#*#)"),
        F64Div => (Float, "(#/#)"),
        F64Sqrt => (Float, "math.sqrt(#)"),
        F64PromoteF32 | F64ConvertI32U => (Float, "#"),
        F64ConvertI64U => (Float, "(#+#*4294967296)"),
        F64ConvertI64S => (Float, "(#+(X(#,2147483648)-2147483648)*4294967296)"),
        F32Neg | F64Neg => (Float, "(-#)"),
        F32Abs | F64Abs => (Float, "math.abs(#)"),
        F32Floor | F64Floor => (Float, "math.floor(#)"),
        F32Ceil | F64Ceil => (Float, "math.ceil(#)"),
        F32Trunc | F64Trunc => (Float, "H.truncate(#)"),
        F32Nearest | F64Nearest => (Float, "H.nearest(#)"),
        F32Min | F64Min => (Float, "H.least(#,#)"),
        F32Max | F64Max => (Float, "H.greatest(#,#)"),
        F32Eq | F64Eq => (Condition, "(#==#)"),
        F32Ne | F64Ne => (Condition, "(#~=#)"),
        F32Lt | F64Lt => (Condition, "(#<#)"),
        F32Le | F64Le => (Condition, "(#<=#)"),
        F32Gt | F64Gt => (Condition, "(#>#)"),
        F32Ge | F64Ge => (Condition, "(#>=#)"),
        F32ReinterpretI32 => (Float, "H.floatOfBits(#)"),
        F64ReinterpretI64 => (Float, "H.doubleOfBits(#,#)"),
        I32ReinterpretF32 => (ANY_WORD, "H.bitsOfFloat(#)"),
        I32TruncSatF32U | I32TruncSatF64U => (ANY_WORD, "H.saturate(#,0,4294967295)"),
        I32TruncSatF32S | I32TruncSatF64S => (ANY_WORD, "H.saturate(#,-2147483648,2147483647)"),
        _ => return None,
    })
}

fn long_helper(operator: &Operator) -> Option<&'static str> {
    Some(match operator {
        I64ReinterpretF64 => "bitsOfDouble",
        I64TruncF32U | I64TruncF64U => "toLong",
        I64TruncF32S | I64TruncF64S => "toLongSigned",
        I64TruncSatF32U | I64TruncSatF64U => "saturateLong",
        I64TruncSatF32S | I64TruncSatF64S => "saturateLongSigned",
        _ => return None,
    })
}

/// A choice between the two floats that its condition compares, as a builtin, which is no branch in native code.
/// Luau's `min` and `max` give their first argument unless the second is beyond it, so NaNs and zeros come out the same.
pub fn extreme(condition: &Expression, yes: &Expression, no: &Expression) -> Option<Expression> {
    let are_plain = [yes, no].iter().all(|side| side.kind == Float && side.is_atom());
    let is_less = |low: &Expression, high: &Expression| {
        [format!("({}<{})", low.text, high.text), format!("({}>{})", high.text, low.text)].contains(&condition.text)
    };
    let builtin = [("math.min(#,#)", is_less(yes, no)), ("math.max(#,#)", is_less(no, yes))];
    builtin.into_iter().find(|&(_, fits)| are_plain && fits).map(|(call, _)| Expression::of(Float, call, &[no, yes]))
}

impl Lowering<'_> {
    fn apply(&mut self, kind: Kind, template: &str) -> Expression {
        let mut operands = Vec::new();
        while operands.len() < template.matches('#').count() {
            operands.splice(..0, self.pop_value().parts.iter().map(Expression::exact));
        }
        Expression::of(kind, template, &operands.iter().collect::<Vec<_>>())
    }

    /// Only a zero or a NaN needs the helper to find its sign.
    fn copy_sign(&mut self) -> Expression {
        let [size, sign] = self.pop_two().map(|operand| self.atom(operand.exact()));
        let template = "(if #>0 then math.abs(#) elseif #<0 then -math.abs(#) else H.copySign(#,#))";
        Expression::of(Float, template, &[&sign, &size, &sign, &size, &size, &sign])
    }

    pub(super) fn float(&mut self, operator: &Operator) -> bool {
        if let Some(helper) = long_helper(operator) {
            let value = self.pop();
            self.push_from_helper(helper, [&value]);
            return true;
        }
        let result = match operator {
            F32Copysign | F64Copysign => self.copy_sign(),
            F32ConvertI32S => Expression { kind: Unrounded, ..signed(&self.pop(), 32) },
            F64ConvertI32S => Expression { kind: Float, ..signed(&self.pop(), 32) },
            I32TruncF32U | I32TruncF64U => self.apply(ANY_WORD, &format!("H.toWord(#,-1,{WORD})")).volatile(),
            I32TruncF32S | I32TruncF64S => self.apply(ANY_WORD, "H.toWord(#,-2147483649,2147483648)").volatile(),
            _ => match template(operator) {
                Some((kind, template)) => self.apply(kind, template),
                None => return false,
            },
        };
        self.push([result]);
        true
    }
}
