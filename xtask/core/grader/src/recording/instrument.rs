//! Walks a file's syntax tree, and decides where each probe goes and what it reads.

use std::mem;
use std::rc::Rc;

use course::syntax;
use proc_macro2::Span;
use protocol::Site;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Attribute, BinOp, Expr, FnArg, Pat, ReturnType, Signature, Stmt};

use super::copy::{FileCopy, Insertion, Reading, shown};
use super::names::{Names, bound_by, masks_in};
use super::probe::{Block, BlockKind, Effect, FunctionInfo, Probe, ProbeKind};

const IMPORTS: &str =
    "use ::harness::trace::{Subject as Subject__, WithDebug as _, WithoutDebug as _};";
/// `syn` recurses, and could need a frame of the stack for each token of a statement.
const MAX_TOKENS_IN_A_ROW: usize = 600;
const DEEPEST_BRACKETS: usize = 40;

/// What has been learnt from the files that are instrumented so far.
#[derive(Default)]
pub(super) struct Instrumentation {
    pub(super) probes: Vec<Rc<Probe>>,
    /// The names of the student's own structs.
    pub(super) structs: Vec<String>,
    /// The names that are used as bit masks.
    pub(super) masks: Vec<String>,
}

/// `None` if `source` cannot be parsed.
pub(super) fn instrument(
    source: &str,
    file: String,
    all: &mut Instrumentation,
) -> Option<FileCopy> {
    let tree = parse(source)?;
    let mut walker = Walker {
        source,
        all,
        copy: FileCopy {
            file,
            insertions: Vec::new(),
        },
        bindings: 0,
        place: Place::default(),
    };
    walker.visit_file(&tree);
    walker.copy.insertions.sort_by_key(|(at, _)| *at);
    Some(walker.copy)
}

/// The syntax tree of a student's file. `None` if it has none, or is nested too deeply.
pub fn parse(source: &str) -> Option<syn::File> {
    // For each open bracket, the tokens of the statement that it is in so far.
    let mut runs = vec![0];
    for token in syntax::tokens(source) {
        match token.text {
            "(" | "[" | "{" => runs.push(0),
            ")" | "]" | "}" if runs.len() > 1 => drop(runs.pop()),
            ";" | "fn" => *runs.last_mut()? = 0,
            _ if runs.len() > DEEPEST_BRACKETS
                || runs.iter().sum::<usize>() > MAX_TOKENS_IN_A_ROW =>
            {
                return None;
            }
            _ => *runs.last_mut()? += 1,
        }
    }
    syn::parse_str(source).ok()
}

struct Walker<'a> {
    source: &'a str,
    all: &'a mut Instrumentation,
    copy: FileCopy,
    bindings: usize,
    place: Place,
}

/// Where in the file the walk is.
#[derive(Clone, Default)]
struct Place {
    function: Rc<FunctionInfo>,
    /// The variables that can be named here, each with the number of its binding.
    scope: Vec<(String, usize)>,
    blocks: Vec<Block>,
    /// Whether the value of a block here is what the function returns.
    gives_result: bool,
}

impl<'a> Walker<'a> {
    fn text(&self, node: &impl Spanned) -> &'a str {
        &self.source[node.span().byte_range()]
    }

    fn insert(&mut self, at: usize, code: impl Into<String>) {
        self.copy
            .insertions
            .push((at, Insertion::Code(code.into())));
    }

    fn bind(&mut self, names: &[String]) {
        for name in names {
            self.place.scope.retain(|(other, _)| other != name);
            self.place.scope.push((name.clone(), self.bindings));
            self.bindings += 1;
        }
    }

    /// Whatever `walk` changes about the place is undone after it.
    fn scoped(&mut self, walk: impl FnOnce(&mut Self)) {
        let outer = self.place.clone();
        walk(self);
        self.place = outer;
    }

    fn enter_block(&mut self, kind: BlockKind, keyword: Span, body: Span) {
        self.place.blocks.push(Block {
            kind,
            id: keyword.byte_range().start,
            header: keyword.start().line..=body.start().line,
        });
    }

    /// Puts in, at the byte `at`, a probe that reads every variable in scope.
    fn probe(&mut self, kind: ProbeKind, at: usize, line: usize, names: Names, effect: Effect) {
        let outcome = match kind {
            ProbeKind::Test | ProbeKind::Leave => shown("value__"),
            ProbeKind::Enter | ProbeKind::Statement | ProbeKind::Turn => "None".to_string(),
        };
        let number = self.all.probes.len();
        self.insert(
            at,
            format!(" ::harness::trace::probe({number}, {outcome}, &["),
        );
        for (name, binding) in &self.place.scope {
            let reading = Reading::new(name, *binding);
            self.copy.insertions.push((at, Insertion::Reading(reading)));
        }
        self.insert(at, "]); ");
        let file = self.copy.file.clone();
        self.all.probes.push(Rc::new(Probe {
            kind,
            site: Site { file, line },
            function: Rc::clone(&self.place.function),
            code: names.code,
            reads: names.reads,
            writes: names.writes,
            effect,
            blocks: self.place.blocks.clone(),
        }));
    }

    fn statement_probe(&mut self, span: Span, names: Names, effect: Effect) {
        self.probe(
            ProbeKind::Statement,
            span.byte_range().start,
            span.start().line,
            names,
            effect,
        );
    }

    /// An expression that stands as a statement. It `is_last` if it gives its block's value.
    fn expression_statement(&mut self, expression: &Expr, is_last: bool) {
        let gives_result = self.place.gives_result && is_last;
        let has_branches = matches!(
            expression,
            Expr::If(_) | Expr::Match(_) | Expr::Block(_) | Expr::Unsafe(_)
        );
        let effect = match expression {
            Expr::Return(_) => Effect::Returns,
            Expr::Break(_) | Expr::Continue(_) => Effect::Jumps,
            Expr::ForLoop(_) => Effect::StartsLoop,
            Expr::While(_) | Expr::Loop(_) => Effect::None,
            _ if gives_result && !has_branches => Effect::Returns,
            Expr::Call(_) | Expr::MethodCall(_) if !is_last => Effect::DropsValue,
            _ => Effect::None,
        };
        // A `while` has a probe before each test of its condition instead.
        if !matches!(expression, Expr::While(_)) {
            self.statement_probe(expression.span(), Names::of(expression), effect);
        }
        let outer = mem::replace(&mut self.place.gives_result, gives_result && has_branches);
        self.visit_expr(expression);
        self.place.gives_result = outer;
    }

    /// Gives each side of each `&&` and `||` in a condition a probe.
    fn condition(&mut self, condition: &Expr) {
        match condition {
            Expr::Binary(binary) if matches!(binary.op, BinOp::And(_) | BinOp::Or(_)) => {
                self.condition(&binary.left);
                self.condition(&binary.right);
            }
            Expr::Paren(inner) => self.condition(&inner.expr),
            Expr::Let(binding) => {
                self.visit_expr(&binding.expr);
                self.bind(&bound_by(&binding.pat));
            }
            _ => {
                let span = condition.span();
                let bytes = span.byte_range();
                self.insert(bytes.start, "({ let value__: bool = ");
                self.visit_expr(condition);
                self.insert(bytes.end, ";");
                let mut names = Names::of(condition);
                let words: Vec<&str> = self.text(condition).split_whitespace().collect();
                names.code = words.join(" ");
                self.probe(
                    ProbeKind::Test,
                    bytes.end,
                    span.start().line,
                    names,
                    Effect::None,
                );
                self.insert(bytes.end, "value__ })");
            }
        }
    }

    fn loop_body(&mut self, kind: BlockKind, keyword: Span, names: Names, body: &syn::Block) {
        let open = body.brace_token.span.open();
        self.enter_block(kind, keyword, open);
        self.probe(
            ProbeKind::Turn,
            open.byte_range().end,
            keyword.start().line,
            names,
            Effect::None,
        );
        self.visit_block(body);
    }

    fn function(&mut self, attributes: &[Attribute], signature: &Signature, body: &syn::Block) {
        if signature.constness.is_some()
            || signature.asyncness.is_some()
            || self.is_for_tests(attributes)
        {
            return;
        }
        let (mut parameters, mut mutable_references) = (Vec::new(), Vec::new());
        for input in &signature.inputs {
            let names = match input {
                FnArg::Receiver(_) => vec!["self".to_string()],
                FnArg::Typed(parameter) => bound_by(&parameter.pat),
            };
            if syntax::has_sequence(&syntax::tokens(self.text(input)), &["&", "mut"]) {
                mutable_references.extend(names.clone());
            }
            parameters.extend(names);
        }
        let name = signature.ident.to_string();
        let function = FunctionInfo {
            name,
            is_closure: false,
            parameters,
            mutable_references: mutable_references.clone(),
        };
        let (open, close) = (body.brace_token.span.open(), body.brace_token.span.close());
        let (start, end) = (open.byte_range().end, close.byte_range().start);
        self.scoped(|walker| {
            walker.place.scope.clear();
            walker.insert(start, IMPORTS);
            walker.begin_call(
                function,
                start,
                signature.ident.span().start().line,
                Names::default(),
            );
            let returns = walker.return_type(&signature.output);
            walker.insert(
                start,
                format!("let value__ = ::harness::trace::run(|| {returns} {{"),
            );
            walker.visit_block(body);
            // The body may have used up its other parameters.
            walker
                .place
                .scope
                .retain(|(name, _)| mutable_references.contains(name));
            walker.end_call("})", end, close.start().line);
        });
    }

    fn begin_call(&mut self, function: FunctionInfo, at: usize, line: usize, names: Names) {
        self.bind(&function.parameters);
        self.place.function = Rc::new(function);
        self.place.blocks.clear();
        self.place.gives_result = true;
        self.probe(ProbeKind::Enter, at, line, names, Effect::None);
    }

    fn end_call(&mut self, closing: &str, at: usize, line: usize) {
        self.insert(at, format!("{closing};"));
        self.probe(ProbeKind::Leave, at, line, Names::default(), Effect::None);
        self.insert(at, "value__ ");
    }

    /// On one line, and only if a closure may have it.
    fn return_type(&self, output: &ReturnType) -> String {
        let ReturnType::Type(_, ty) = output else {
            return String::new();
        };
        let text = self.text(ty);
        if syntax::mentions(text, "impl") || text.contains("//") {
            return String::new();
        }
        format!("-> {}", text.replace(['\r', '\n'], " "))
    }

    fn is_for_tests(&self, attributes: &[Attribute]) -> bool {
        let mut outer = attributes
            .iter()
            .filter(|attribute| !attribute.path().is_ident("doc"));
        outer.any(|attribute| syntax::mentions(self.text(attribute), "test"))
    }

    fn derive_debug(&mut self, item: &impl Spanned, name: &syn::Ident) {
        if !syntax::mentions(self.text(item), "Debug")
            && !self.source.contains(&format!("Debug for {name}"))
        {
            let start = item.span().byte_range().start;
            self.copy.insertions.push((start, Insertion::DeriveDebug));
        }
    }
}

impl Visit<'_> for Walker<'_> {
    fn visit_item_fn(&mut self, item: &syn::ItemFn) {
        self.function(&item.attrs, &item.sig, &item.block);
    }

    fn visit_impl_item_fn(&mut self, item: &syn::ImplItemFn) {
        self.function(&item.attrs, &item.sig, &item.block);
    }

    fn visit_trait_item_fn(&mut self, item: &syn::TraitItemFn) {
        if let Some(body) = &item.default {
            self.function(&item.attrs, &item.sig, body);
        }
    }

    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        if !self.is_for_tests(&item.attrs) {
            visit::visit_item_mod(self, item);
        }
    }

    fn visit_item_struct(&mut self, item: &syn::ItemStruct) {
        self.all.structs.push(item.ident.to_string());
        self.derive_debug(item, &item.ident);
    }

    fn visit_item_enum(&mut self, item: &syn::ItemEnum) {
        self.derive_debug(item, &item.ident);
    }

    // The compiler works these out itself, and cannot call a probe.
    fn visit_item_const(&mut self, _: &syn::ItemConst) {}
    fn visit_item_static(&mut self, _: &syn::ItemStatic) {}
    fn visit_impl_item_const(&mut self, _: &syn::ImplItemConst) {}
    fn visit_expr_const(&mut self, _: &syn::ExprConst) {}
    fn visit_type(&mut self, _: &syn::Type) {}
    fn visit_pat(&mut self, _: &Pat) {}

    fn visit_expr_repeat(&mut self, array: &syn::ExprRepeat) {
        self.visit_expr(&array.expr);
    }

    fn visit_block(&mut self, block: &syn::Block) {
        self.scoped(|walker| {
            for (index, statement) in block.stmts.iter().enumerate() {
                match statement {
                    Stmt::Item(item) => walker.visit_item(item),
                    Stmt::Local(local) => walker.visit_local(local),
                    Stmt::Macro(_) => {
                        walker.statement_probe(statement.span(), Names::default(), Effect::None)
                    }
                    Stmt::Expr(expression, semicolon) => {
                        let is_last = semicolon.is_none() && index + 1 == block.stmts.len();
                        walker.expression_statement(expression, is_last);
                    }
                }
            }
        });
    }

    fn visit_local(&mut self, local: &syn::Local) {
        // A variable that gets its value later cannot be read until then.
        let Some(init) = &local.init else { return };
        let (reads, writes) = (Names::of(&init.expr).reads, bound_by(&local.pat));
        self.statement_probe(
            local.span(),
            Names::new(reads, writes.clone()),
            Effect::Declares,
        );
        self.scoped(|walker| {
            walker.place.gives_result = false;
            walker.visit_local_init(init);
        });
        self.bind(&writes);
    }

    fn visit_expr_binary(&mut self, binary: &syn::ExprBinary) {
        if matches!(binary.op, BinOp::And(_) | BinOp::Or(_)) {
            self.condition(&binary.left);
            self.condition(&binary.right);
        } else {
            self.all.masks.extend(masks_in(binary));
            visit::visit_expr_binary(self, binary);
        }
    }

    fn visit_expr_if(&mut self, choice: &syn::ExprIf) {
        self.scoped(|walker| {
            let outer_scope = walker.place.scope.clone();
            walker.condition(&choice.cond);
            walker.enter_block(
                BlockKind::Branch,
                choice.if_token.span,
                choice.then_branch.span(),
            );
            walker.visit_block(&choice.then_branch);
            walker.place.scope = outer_scope;
            if let Some((_, otherwise)) = &choice.else_branch {
                walker.visit_expr(otherwise);
            }
        });
    }

    fn visit_expr_match(&mut self, choice: &syn::ExprMatch) {
        self.visit_expr(&choice.expr);
        for arm in &choice.arms {
            self.scoped(|walker| {
                walker.enter_block(
                    BlockKind::Branch,
                    choice.match_token.span,
                    choice.brace_token.span.open(),
                );
                walker.bind(&bound_by(&arm.pat));
                if let Expr::Block(_) = *arm.body {
                    return walker.visit_expr(&arm.body);
                }
                let bytes = arm.body.span().byte_range();
                walker.insert(bytes.start, "{");
                walker.expression_statement(&arm.body, true);
                walker.insert(bytes.end, "}");
            });
        }
    }

    fn visit_expr_while(&mut self, repetition: &syn::ExprWhile) {
        let (condition, keyword) = (&repetition.cond, repetition.while_token.span);
        self.scoped(|walker| {
            let start = condition.span().byte_range().start;
            walker.insert(start, "({");
            walker.statement_probe(condition.span(), Names::of(condition), Effect::None);
            walker.insert(start, "true }) && ");
            walker.condition(condition);
            walker.loop_body(
                BlockKind::OpenLoop,
                keyword,
                Names::of(condition),
                &repetition.body,
            );
        });
    }

    fn visit_expr_loop(&mut self, repetition: &syn::ExprLoop) {
        let keyword = repetition.loop_token.span;
        self.scoped(|walker| {
            walker.loop_body(
                BlockKind::OpenLoop,
                keyword,
                Names::default(),
                &repetition.body,
            )
        });
    }

    fn visit_expr_for_loop(&mut self, repetition: &syn::ExprForLoop) {
        self.visit_expr(&repetition.expr);
        let kind = match &*repetition.expr {
            Expr::Range(range) if range.end.is_none() => BlockKind::OpenLoop,
            _ => BlockKind::For,
        };
        let names = Names::new(Names::of(&repetition.expr).reads, bound_by(&repetition.pat));
        self.scoped(|walker| {
            walker.bind(&names.writes);
            walker.loop_body(kind, repetition.for_token.span, names, &repetition.body);
        });
    }

    fn visit_expr_closure(&mut self, closure: &syn::ExprClosure) {
        let parameters: Vec<String> = closure.inputs.iter().flat_map(bound_by).collect();
        let names = Names::new(Names::of(&closure.body).reads, parameters.clone());
        let name = "closure".to_string();
        let function = FunctionInfo {
            name,
            is_closure: true,
            parameters,
            mutable_references: Vec::new(),
        };
        let (span, text) = (closure.body.span(), self.text(&closure.body));
        let bytes = span.byte_range();
        self.scoped(|walker| {
            // To read any other variable would be to capture it.
            let used = Names::within(&closure.body).reads;
            walker.place.scope.retain(|(name, _)| used.contains(name));
            walker.insert(bytes.start, "{");
            walker.begin_call(function, bytes.start, span.start().line, names);
            let (opening, closing) = if syntax::mentions(text, "return") || text.contains('?') {
                (
                    format!(
                        "::harness::trace::run(|| {} ",
                        walker.return_type(&closure.output)
                    ),
                    ")",
                )
            } else {
                (String::new(), "")
            };
            walker.insert(bytes.start, format!("let value__ = {opening}"));
            walker.visit_expr(&closure.body);
            walker.place.scope.clear();
            walker.end_call(closing, bytes.end, span.end().line);
            walker.insert(bytes.end, "}");
        });
    }
}
