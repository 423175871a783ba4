//! Turns a function's instructions into statements. Wasm's stack is folded into expressions, each of which waits
//! until it is used, or until something is about to change what it reads.

mod control;
mod floats;
mod int32;
mod int64;
mod memory;
mod ranges;

use crate::expression::{ANY_WORD, Expression, Kind, Value, Variable, list, placeholder};
use crate::flow::{self, Node};
use crate::module::{Module, name_of};
use crate::print;
use anyhow::{Result, bail};
use control::Frame;
use ranges::Ranges;
use wasmparser::{Operator, ValType};

/// Deeper expressions are cut with a variable, to stay within Luau's registers.
const DEEPEST: u32 = 14;

struct Lowering<'a> {
    module: &'a Module<'a>,
    locals: Vec<Value>,
    ranges: Ranges,
    /// Variables from this one up are temporaries, which keep their value for as long as anything reads them.
    first_temporary: Variable,
    stack: Vec<Value>,
    /// What the present instruction has taken off the stack or set aside.
    held: Vec<Variable>,
    frames: Vec<Frame>,
    labels: usize,
    /// In code that nothing reaches, one more than the blocks that have been opened there.
    unreachable: usize,
}

/// The source of one function.
pub fn function(module: &Module, index: u32) -> Result<String> {
    let (signature, body) = (module.type_of(index), &module.functions[index as usize].body);
    let mut types = signature.params().to_vec();
    for declared in body.get_locals_reader()? {
        let (count, kind) = declared?;
        types.extend(std::iter::repeat_n(kind, count as usize));
    }
    let mut next = 0..;
    let locals = values(&types, || next.next().unwrap_or_default())?;
    let parameters = parts(&locals[..signature.params().len()]).count();
    let mut lowering = Lowering {
        module,
        ranges: Ranges::new(parts(&locals), parameters),
        locals,
        first_temporary: next.start,
        stack: Vec::new(),
        held: Vec::new(),
        frames: vec![Frame::of_function(signature.results().len())],
        labels: 0,
        unreachable: 0,
    };
    let operators = body.get_operators_reader()?.into_iter().collect::<Result<Vec<_>, _>>()?;
    for (at, operator) in operators.iter().enumerate() {
        lowering.held.clear();
        lowering.instruction(operator)?;
        if let Operator::Loop { .. } = operator {
            lowering.forget_set_in_loop(&operators[at + 1..]);
        }
    }
    print::function(&flow::simplify(lowering.frames.remove(0).body), parameters)
}

pub fn constant(operator: &Operator) -> Option<Value> {
    Some(match *operator {
        Operator::I32Const { value } => [Expression::integer(value.into())].into(),
        Operator::I64Const { value } => [Expression::integer(value), Expression::integer(value >> 32)].into(),
        Operator::F32Const { value } => [Expression::number(f32::from_bits(value.bits()).into())].into(),
        Operator::F64Const { value } => [Expression::number(f64::from_bits(value.bits()))].into(),
        _ => return None,
    })
}

fn kinds(of: ValType) -> Result<&'static [Kind]> {
    Ok(match of {
        ValType::I32 => &[ANY_WORD],
        ValType::I64 => &[ANY_WORD, ANY_WORD],
        ValType::F32 | ValType::F64 => &[Kind::Float],
        other => bail!("the type {other} is not supported"),
    })
}

/// Values of these types, in new variables.
fn values(types: &[ValType], mut variable: impl FnMut() -> Variable) -> Result<Vec<Value>> {
    let value = |&of| {
        let parts = kinds(of)?.iter().map(|&kind| Expression::variable(variable(), kind)).collect();
        Ok(Value { parts, whole: None })
    };
    types.iter().map(value).collect()
}

fn parts(values: &[Value]) -> impl Iterator<Item = &Expression> {
    values.iter().flat_map(|value| &value.parts)
}

fn assignment(to: &[Value], from: &[Value]) -> Option<Node> {
    (!to.is_empty()).then(|| Node::Line(format!("{}={}", list(parts(to)), list(parts(from)))))
}

impl Lowering<'_> {
    fn instruction(&mut self, operator: &Operator) -> Result<()> {
        if self.control(operator)? {
            return Ok(());
        }
        match *operator {
            Operator::Nop => {}
            Operator::Drop => self.pop_value().parts.iter().for_each(|part| self.discard(part)),
            Operator::Select | Operator::TypedSelect { .. } => self.select(),
            Operator::LocalGet { local_index } => self.stack.push(self.ranges.get(&self.locals[local_index as usize])),
            Operator::LocalSet { local_index } => self.set_local(local_index),
            Operator::LocalTee { local_index } => {
                self.set_local(local_index);
                self.stack.push(self.ranges.get(&self.locals[local_index as usize]));
            }
            Operator::GlobalGet { global_index } => self.stack.push(self.global(global_index)?),
            Operator::GlobalSet { global_index } => {
                let value = self.pop_value();
                self.settle();
                self.emit(assignment(&[self.global(global_index)?], &[value]));
            }
            _ => match constant(operator) {
                Some(value) => self.stack.push(value),
                None if self.int32(operator) || self.int64(operator) => {}
                None if self.float(operator) || self.memory(operator) => {}
                None => bail!("the instruction {} is not supported", name_of(operator)),
            },
        }
        Ok(())
    }

    fn select(&mut self) {
        let (condition, no, yes) = (self.pop().condition(), self.pop_value(), self.pop_value());
        if let Some(extreme) = floats::extreme(&condition, &yes.parts[0], &no.parts[0]) {
            return self.push([extreme]);
        }
        let condition = if yes.parts.len() > 1 { self.atom(condition) } else { condition };
        let mut parts = Vec::new();
        for (yes, no) in yes.parts.iter().zip(&no.parts) {
            // Luau evaluates one side, and wasm both.
            let [yes, no] = [yes, no].map(|side| if side.is_volatile { self.atom(side.exact()) } else { side.exact() });
            let kind =
                if yes.kind == Kind::Float { Kind::Float } else { Kind::Integer(0, yes.range().1.max(no.range().1)) };
            parts.push(self.shallow(Expression::of(kind, "(if # then # else #)", &[&condition, &yes, &no])));
        }
        self.stack.push(Value { parts, whole: None });
    }

    fn set_local(&mut self, index: u32) {
        let (value, local) = (self.pop_value(), self.locals[index as usize].clone());
        self.evaluate(|part| local.parts.iter().any(|half| part.reads.contains(&half.reads[0])));
        self.ranges.set(&local, &value);
        self.emit(assignment(&[local], &[value]));
    }

    fn global(&self, index: u32) -> Result<Value> {
        let mut first = 1;
        for &(of, _) in &self.module.globals[..index as usize] {
            first += kinds(of)?.len();
        }
        let halves = kinds(self.module.globals[index as usize].0)?.iter().zip(first..);
        let parts = halves.map(|(&kind, at)| Expression::of(kind, &format!("G[{at}]"), &[]).volatile()).collect();
        Ok(Value { parts, whole: None })
    }

    fn emit(&mut self, nodes: impl IntoIterator<Item = Node>) {
        self.frame().body.extend(nodes);
    }

    fn line(&mut self, text: String) {
        self.emit([Node::Line(text)]);
    }

    /// A statement that changes memory.
    fn effect(&mut self, template: &str, operands: &[&Expression]) {
        self.settle();
        self.line(Expression::of(Kind::Float, template, operands).text);
    }

    fn pop_value(&mut self) -> Value {
        let value = self.stack.pop().expect("the module has been validated");
        self.held.extend(value.parts.iter().flat_map(|part| &part.reads));
        value
    }

    fn pop_values(&mut self, count: usize) -> Vec<Value> {
        let mut values: Vec<Value> = (0..count).map(|_| self.pop_value()).collect();
        values.reverse();
        values
    }

    fn pop(&mut self) -> Expression {
        self.pop_value().parts.remove(0)
    }

    /// The top two, in the order that they were pushed.
    fn pop_two(&mut self) -> [Expression; 2] {
        let second = self.pop();
        [self.pop(), second]
    }

    fn push<const N: usize>(&mut self, parts: [Expression; N]) {
        self.held.extend(parts.iter().flat_map(|part| &part.reads));
        let parts = parts.map(|part| self.shallow(part));
        self.stack.push(parts.into());
    }

    fn temporary(&mut self) -> Variable {
        let waiting = parts(&self.stack).chain(self.frames.iter().flat_map(Frame::reserved));
        let busy: Vec<Variable> = waiting.flat_map(|part| &part.reads).chain(&self.held).copied().collect();
        let free = (self.first_temporary..).find(|variable| !busy.contains(variable)).unwrap_or_default();
        self.held.push(free);
        free
    }

    fn temporaries(&mut self, types: &[ValType]) -> Result<Vec<Value>> {
        values(types, || self.temporary())
    }

    /// Evaluates an expression now, into a temporary.
    fn store(&mut self, expression: Expression) -> Expression {
        let expression = if expression.kind == Kind::Unrounded { expression.exact() } else { expression };
        let variable = self.temporary();
        self.line(format!("{}={}", placeholder(variable), expression.text));
        Expression::variable(variable, expression.kind)
    }

    fn atom(&mut self, expression: Expression) -> Expression {
        if expression.is_atom() { expression } else { self.store(expression) }
    }

    fn shallow(&mut self, expression: Expression) -> Expression {
        if expression.depth > DEEPEST { self.store(expression) } else { expression }
    }

    fn discard(&mut self, expression: &Expression) {
        if expression.is_volatile {
            self.store(expression.clone());
        }
    }

    /// Evaluates now what is on the stack and cannot wait.
    fn evaluate(&mut self, is_due: impl Fn(&Expression) -> bool) {
        for at in 0..self.stack.len() {
            for half in 0..self.stack[at].parts.len() {
                if is_due(&self.stack[at].parts[half]) {
                    self.stack[at].parts[half] = self.store(self.stack[at].parts[half].clone());
                    self.stack[at].whole = None;
                }
            }
        }
    }

    /// Comes before a side effect or a jump.
    fn settle(&mut self) {
        self.evaluate(|part| part.is_volatile);
    }
}
