//! Blocks, branches and calls.

use super::ranges::Ranges;
use super::{Lowering, assignment, parts};
use crate::expression::{Expression, Value, list};
use crate::flow::{Label, Node};
use anyhow::Result;
use wasmparser::{BlockType, BrTable, FuncType, Operator};

enum Shape {
    Function {
        results: usize,
    },
    Block,
    Loop,
    /// `yes` is there once `else` has been reached.
    If {
        condition: String,
        yes: Option<Vec<Node>>,
        at_start: Ranges,
    },
}

pub struct Frame {
    shape: Shape,
    label: Label,
    /// Of the stack, below the frame's own values.
    height: usize,
    parameters: Vec<Value>,
    results: Vec<Value>,
    /// Over the paths to its end that have been seen.
    at_end: Option<Ranges>,
    pub body: Vec<Node>,
}

impl Frame {
    pub fn of_function(results: usize) -> Self {
        let shape = Shape::Function { results };
        Self { shape, label: 0, height: 0, parameters: Vec::new(), results: Vec::new(), at_end: None, body: Vec::new() }
    }

    fn reach_end(&mut self, ranges: &Ranges) {
        self.at_end.get_or_insert_with(|| ranges.clone()).join(ranges);
    }

    pub fn reserved(&self) -> impl Iterator<Item = &Expression> {
        parts(&self.parameters).chain(parts(&self.results))
    }
}

impl Lowering<'_> {
    pub(super) fn frame(&mut self) -> &mut Frame {
        self.frames.last_mut().expect("the function's own frame is never closed")
    }

    /// False if the instruction is for another to handle.
    pub(super) fn control(&mut self, operator: &Operator) -> Result<bool> {
        use Operator::*;
        match *operator {
            Block { .. } | Loop { .. } | If { .. } if self.unreachable > 0 => self.unreachable += 1,
            End if self.unreachable > 1 => self.unreachable -= 1,
            Else if self.unreachable <= 1 => self.begin_else(),
            End => self.close(),
            Try { .. } | TryTable { .. } => return Ok(false),
            _ if self.unreachable > 0 => {}
            Block { blockty } => self.open(Shape::Block, blockty)?,
            Loop { blockty } => self.open(Shape::Loop, blockty)?,
            If { blockty } => {
                let condition = self.pop().condition().text;
                self.open(Shape::If { condition, yes: None, at_start: self.ranges.clone() }, blockty)?;
            }
            Br { relative_depth } => self.leave(|this| this.jump(relative_depth as usize)),
            Return => self.leave(|this| this.jump(this.frames.len() - 1)),
            Unreachable => self.leave(|_| vec![Node::Return("H.unreachable()".into())]),
            BrIf { relative_depth } => {
                let condition = self.pop().condition().text;
                self.settle();
                let jump = self.jump(relative_depth as usize);
                self.emit([Node::If(condition, jump, Vec::new())]);
            }
            BrTable { ref targets } => self.switch(targets)?,
            Call { function_index } => {
                let may_grow = self.module.functions[function_index as usize].may_grow;
                self.call(&format!("F[{}]", function_index + 1), self.module.type_of(function_index), may_grow)?;
            }
            CallIndirect { type_index, .. } => {
                let signature = &self.module.types[type_index as usize];
                let callee = format!("I.callee({},{})", self.pop().exact().text, self.module.type_number(signature));
                self.call(&callee, signature, true)?;
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn open(&mut self, shape: Shape, signature: BlockType) -> Result<()> {
        let (parameters, results) = match signature {
            BlockType::Empty => (Vec::new(), Vec::new()),
            BlockType::Type(result) => (Vec::new(), vec![result]),
            BlockType::FuncType(index) => {
                let signature = &self.module.types[index as usize];
                (signature.params().to_vec(), signature.results().to_vec())
            }
        };
        let given = self.pop_values(parameters.len());
        // What waits below the block must hold on every path through it.
        let first_temporary = self.first_temporary;
        self.evaluate(|part| part.is_volatile || part.reads.iter().any(|&variable| variable < first_temporary));
        let (parameters, results) = (self.temporaries(&parameters)?, self.temporaries(&results)?);
        self.emit(assignment(&parameters, &given));
        self.labels += 1;
        let (label, height) = (self.labels, self.stack.len());
        self.stack.extend_from_slice(&parameters);
        self.frames.push(Frame { shape, label, height, parameters, results, at_end: None, body: Vec::new() });
        Ok(())
    }

    /// Hands the frame's results over, if its end is reached, and returns its body.
    fn end_arm(&mut self) -> Vec<Node> {
        let (height, results) = (self.frame().height, self.frame().results.clone());
        if std::mem::take(&mut self.unreachable) == 0 {
            self.emit(assignment(&results, &self.stack[height..]));
            self.frames.last_mut().into_iter().for_each(|frame| frame.reach_end(&self.ranges));
        }
        self.stack.truncate(height);
        std::mem::take(&mut self.frame().body)
    }

    fn begin_else(&mut self) {
        let (arm, parameters) = (self.end_arm(), self.frame().parameters.clone());
        if let Shape::If { yes, at_start, .. } = &mut self.frame().shape {
            *yes = Some(arm);
            self.ranges = at_start.clone();
        }
        self.stack.extend(parameters);
    }

    fn close(&mut self) {
        let is_reached = self.unreachable == 0;
        match self.frame().shape {
            Shape::Function { .. } if is_reached => return self.leave(|this| this.jump(0)),
            Shape::Function { .. } => return,
            Shape::If { yes: None, .. } => self.begin_else(),
            _ => {}
        }
        let body = self.end_arm();
        let Frame { shape, label, results, at_end, .. } = self.frames.remove(self.frames.len() - 1);
        if let Some(ranges) = at_end {
            self.ranges = ranges;
        }
        self.emit([match shape {
            Shape::Loop => Node::Loop { label, exits: Vec::new(), body },
            Shape::If { condition, yes, .. } => {
                Node::Block(label, vec![Node::If(condition, yes.unwrap_or_default(), body)])
            }
            _ => Node::Block(label, body),
        }]);
        self.stack.extend(results);
    }

    /// Ends the reachable code with these statements.
    fn leave(&mut self, statements: impl FnOnce(&mut Self) -> Vec<Node>) {
        self.settle();
        let statements = statements(self);
        self.emit(statements);
        self.unreachable = 1;
    }

    /// The statements that take the top of the stack to the frame so many levels out.
    fn jump(&mut self, depth: usize) -> Vec<Node> {
        let at = self.frames.len() - 1 - depth;
        let frame = &mut self.frames[at];
        if let Shape::Block | Shape::If { .. } = frame.shape {
            frame.reach_end(&self.ranges);
        }
        let top = |count: usize| &self.stack[self.stack.len() - count..];
        let receivers = match frame.shape {
            Shape::Function { results } => return vec![Node::Return(list(parts(top(results))))],
            Shape::Loop => &frame.parameters,
            _ => &frame.results,
        };
        assignment(receivers, top(receivers.len())).into_iter().chain([Node::Jump(frame.label)]).collect()
    }

    fn switch(&mut self, table: &BrTable) -> Result<()> {
        let index = self.pop().exact();
        let index = self.atom(index);
        let depths = table.targets().chain([Ok(table.default())]).collect::<Result<Vec<u32>, _>>()?;
        let mut runs: Vec<(usize, u32)> = depths.into_iter().enumerate().collect();
        runs.dedup_by_key(|run| run.1);
        self.leave(|this| this.bisect(&index.text, &runs));
        Ok(())
    }

    /// Each run is the first index that goes to a depth.
    fn bisect(&mut self, index: &str, runs: &[(usize, u32)]) -> Vec<Node> {
        if let [(_, depth)] = runs {
            return self.jump(*depth as usize);
        }
        let (low, high) = runs.split_at(runs.len() / 2);
        vec![Node::If(format!("({index}<{})", high[0].0), self.bisect(index, low), self.bisect(index, high))]
    }

    fn call(&mut self, callee: &str, signature: &FuncType, may_grow: bool) -> Result<()> {
        let arguments = self.pop_values(signature.params().len());
        self.settle();
        let results = self.temporaries(signature.results())?;
        let receivers = if results.is_empty() { String::new() } else { list(parts(&results)) + "=" };
        let comma = if arguments.is_empty() { "" } else { "," };
        self.line(format!("{receivers}{callee}(m{comma}{})", list(parts(&arguments))));
        if may_grow {
            self.line("m=I.memory".into());
        }
        self.stack.extend(results);
        Ok(())
    }
}
