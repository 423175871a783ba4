//! Loads, stores and the memory's size. A buffer checks its own bounds, so its error is the trap.

use super::Lowering;
use crate::expression::{ANY_WORD, Expression, Kind, Value};
use wasmparser::MemArg;
use wasmparser::Operator::{self, *};

const BYTE: Kind = Kind::Integer(0, 0xff);
const SHORT: Kind = Kind::Integer(0, 0xffff);
const SIGNED_BYTE: Kind = Kind::Integer(-0x80, 0x7f);
const SIGNED_SHORT: Kind = Kind::Integer(-0x8000, 0x7fff);

/// The offset is added without wrapping, as wasm has it.
fn address(base: &Expression, offset: u64) -> Expression {
    match base.constant() {
        _ if offset == 0 => base.exact(),
        Some(base) => Expression::of(Kind::Float, &(base as u64 + offset).to_string(), &[]),
        None => Expression::of(Kind::Float, &format!("#+{offset}"), &[&base.exact()]),
    }
}

fn read(kind: Kind, builtin: &str, base: &Expression, offset: u64) -> Expression {
    Expression::of(kind, &format!("{builtin}(m,#)"), &[&address(base, offset)]).volatile()
}

impl Lowering<'_> {
    fn pop_address(&mut self) -> Expression {
        let base = self.pop();
        self.note_address(&base);
        base
    }

    fn load(&mut self, kind: Kind, builtin: &str, place: MemArg) {
        let value = read(kind, builtin, &self.pop_address(), place.offset);
        self.push([value]);
    }

    fn load_extended(&mut self, kind: Kind, builtin: &str, place: MemArg, is_signed: bool) {
        let low = read(kind, builtin, &self.pop_address(), place.offset);
        self.push_extended(low, is_signed);
    }

    fn load_long(&mut self, MemArg { offset, .. }: MemArg) {
        let base = self.pop_address().exact();
        let base = self.atom(base);
        let parts = vec![read(ANY_WORD, "R", &base, offset), read(ANY_WORD, "R", &base, offset + 4)];
        self.stack.push(Value { parts, whole: Some(read(Kind::Float, "RD", &base, offset)) });
    }

    /// Writing wraps an integer and rounds a float, so neither is done first.
    fn write(&mut self, builtin: &str, place: MemArg) {
        let (value, base) = (self.pop_value(), self.pop_address());
        value.parts[1..].iter().for_each(|high| self.discard(high));
        self.effect(&format!("{builtin}(m,#,#)"), &[&address(&base, place.offset), &value.parts[0].loose()]);
    }

    fn write_long(&mut self, MemArg { offset, .. }: MemArg) {
        let (Value { parts, whole }, base) = (self.pop_value(), self.pop_address());
        if let Some(whole) = whole {
            return self.effect("WD(m,#,#)", &[&address(&base, offset), &whole]);
        }
        let base = self.atom(base.exact());
        let low = if parts[0].is_volatile { self.store(parts[0].loose()) } else { parts[0].loose() };
        // The high half goes first: if either is out of bounds it is, and nothing has then been written.
        self.effect("W(m,#,#)", &[&address(&base, offset + 4), &parts[1].loose()]);
        self.effect("W(m,#,#)", &[&address(&base, offset), &low]);
    }

    fn bulk(&mut self, template: &str) {
        let (length, [to, from]) = (self.pop(), self.pop_two());
        self.effect(template, &[&to.exact(), &from.exact(), &length.exact()]);
    }

    fn grow(&mut self) {
        let pages = self.pop().exact();
        self.settle();
        let before = self.store(Expression::of(ANY_WORD, "I.grow(#)", &[&pages]));
        self.line("m=I.memory".into());
        self.push([before]);
    }

    pub(super) fn memory(&mut self, operator: &Operator) -> bool {
        match *operator {
            I32Load { memarg } => self.load(ANY_WORD, "R", memarg),
            F32Load { memarg } => self.load(Kind::Float, "RF", memarg),
            F64Load { memarg } => self.load(Kind::Float, "RD", memarg),
            I32Load8U { memarg } => self.load(BYTE, "R8", memarg),
            I32Load16U { memarg } => self.load(SHORT, "R16", memarg),
            I32Load8S { memarg } => self.load(SIGNED_BYTE, "buffer.readi8", memarg),
            I32Load16S { memarg } => self.load(SIGNED_SHORT, "buffer.readi16", memarg),
            I64Load { memarg } => self.load_long(memarg),
            I64Load8U { memarg } => self.load_extended(BYTE, "R8", memarg, false),
            I64Load16U { memarg } => self.load_extended(SHORT, "R16", memarg, false),
            I64Load32U { memarg } => self.load_extended(ANY_WORD, "R", memarg, false),
            I64Load8S { memarg } => self.load_extended(SIGNED_BYTE, "buffer.readi8", memarg, true),
            I64Load16S { memarg } => self.load_extended(SIGNED_SHORT, "buffer.readi16", memarg, true),
            I64Load32S { memarg } => self.load_extended(ANY_WORD, "R", memarg, true),
            I32Store { memarg } | I64Store32 { memarg } => self.write("W", memarg),
            I32Store8 { memarg } | I64Store8 { memarg } => self.write("W8", memarg),
            I32Store16 { memarg } | I64Store16 { memarg } => self.write("W16", memarg),
            F32Store { memarg } => self.write("WF", memarg),
            F64Store { memarg } => self.write("WD", memarg),
            I64Store { memarg } => self.write_long(memarg),
            MemoryCopy { .. } => self.bulk("buffer.copy(m,#,m,#,#)"),
            MemoryFill { .. } => self.bulk("buffer.fill(m,#,#,#)"),
            MemoryGrow { .. } => self.grow(),
            MemorySize { .. } => self.push([Expression::of(ANY_WORD, "(buffer.len(m)/65536)", &[]).volatile()]),
            _ => return false,
        }
        true
    }
}
