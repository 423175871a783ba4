//! What is known of each local's range at this point in the code. A sum that cannot pass 32 bits need not be wrapped, and
//! most sums are of a pointer and an offset.

use super::Lowering;
use crate::expression::{Expression, Kind, Value, Variable, placeholder};
use wasmparser::Operator;

/// By variable.
#[derive(Clone)]
pub struct Ranges(Vec<Kind>);

impl Ranges {
    /// At a function's start, where all but its parameters are zero.
    pub fn new<'a>(variables: impl Iterator<Item = &'a Expression>, parameters: usize) -> Self {
        let first = |(at, variable): (usize, &Expression)| match variable.kind {
            Kind::Integer(..) if at >= parameters => Kind::Integer(0, 0),
            kind => kind,
        };
        Self(variables.enumerate().map(first).collect())
    }

    /// Where two paths meet.
    pub fn join(&mut self, other: &Self) {
        for (kind, &other) in self.0.iter_mut().zip(&other.0) {
            if let (Kind::Integer(low, high), Kind::Integer(other_low, other_high)) = (*kind, other) {
                *kind = Kind::Integer(low.min(other_low), high.max(other_high));
            }
        }
    }

    pub fn get(&self, local: &Value) -> Value {
        let part = |part: &Expression| Expression { kind: self.0[part.reads[0]], ..part.clone() };
        Value { parts: local.parts.iter().map(part).collect(), whole: None }
    }

    pub fn set(&mut self, local: &Value, value: &Value) {
        for (part, value) in local.parts.iter().zip(&value.parts) {
            self.0[part.reads[0]] = value.exact().kind;
        }
    }

    fn limit(&mut self, variable: Variable, most: i64) {
        if let Some(Kind::Integer(low, high)) = self.0.get_mut(variable) {
            *high = most.clamp(*low, *high);
        }
    }
}

impl Lowering<'_> {
    /// A local that has been used as an address is within the memory. If it is not, that access traps before any effect.
    pub(super) fn note_address(&mut self, base: &Expression) {
        if let [variable] = base.reads[..]
            && base.text == placeholder(variable)
        {
            self.ranges.limit(variable, (self.module.most_pages << 16) as i64);
        }
    }

    /// At a loop's start nothing is known of the locals that it sets. `rest` is the code after the `loop`.
    pub(super) fn forget_set_in_loop(&mut self, rest: &[Operator]) {
        let mut depth = 0;
        for operator in rest {
            match *operator {
                Operator::Block { .. } | Operator::Loop { .. } | Operator::If { .. } => depth += 1,
                Operator::End if depth == 0 => return,
                Operator::End => depth -= 1,
                Operator::LocalSet { local_index } | Operator::LocalTee { local_index } => {
                    // As it was declared, a local has the whole range of its type.
                    let local = &self.locals[local_index as usize];
                    self.ranges.set(local, local);
                }
                _ => {}
            }
        }
    }
}
