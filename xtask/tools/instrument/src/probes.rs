//! Walks a file's syntax tree, and decides where each probe goes and what it reads.

use std::collections::BTreeSet;
use std::mem;

use course::syntax;
use proc_macro2::Span;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Attribute, Block, Expr, FnArg, Pat, ReturnType, Signature, Stmt};

use crate::plan::{Insertion, Plan, Reading};

const IF_ON: &str = "if ::harness::trace::is_on()";
const OPEN_CALL: &str = "let mut call__ = ::harness::trace::Call::default(); let result__ =";

/// `None` if `source` cannot be parsed.
pub(crate) fn plan(source: &str, file: String) -> Option<Plan<'_>> {
    let tree: syn::File = syn::parse_str(source).ok()?;
    let plan = Plan {
        file,
        source,
        insertions: Vec::new(),
        functions: Vec::new(),
    };
    let mut walker = Walker {
        plan,
        scope: Vec::new(),
        bindings: 0,
        lines: BTreeSet::new(),
    };
    walker.visit_file(&tree);
    walker.plan.insertions.sort_by_key(|(at, _)| *at);
    Some(walker.plan)
}

struct Walker<'a> {
    plan: Plan<'a>,
    /// The variables that can be named here, each with the number of its binding.
    scope: Vec<(String, usize)>,
    bindings: usize,
    /// Those with a probe, in the current function.
    lines: BTreeSet<usize>,
}

impl<'a> Walker<'a> {
    fn text(&self, node: &impl Spanned) -> &'a str {
        &self.plan.source[node.span().byte_range()]
    }

    fn insert(&mut self, at: usize, code: impl Into<String>) {
        self.plan
            .insertions
            .push((at, Insertion::Code(code.into())));
    }

    fn bind(&mut self, name: String) {
        // `None` and constants look like variables in a pattern.
        if name.starts_with(char::is_lowercase) {
            self.scope.retain(|(other, _)| *other != name);
            self.scope.push((name, self.bindings));
            self.bindings += 1;
        }
    }

    fn bind_all(&mut self, pattern: &Pat) {
        struct Names(Vec<String>);
        impl Visit<'_> for Names {
            fn visit_pat_ident(&mut self, pattern: &syn::PatIdent) {
                self.0.push(pattern.ident.to_string());
                visit::visit_pat_ident(self, pattern);
            }
        }
        let mut names = Names(Vec::new());
        names.visit_pat(pattern);
        for name in names.0 {
            self.bind(name);
        }
    }

    /// Variables that `walk` binds are gone after it.
    fn scoped(&mut self, walk: impl FnOnce(&mut Self)) {
        let outer = self.scope.clone();
        walk(self);
        self.scope = outer;
    }

    /// A call of `harness::trace`, whose last argument is the variables in scope.
    fn probe(&mut self, at: usize, line: usize, call: &str) {
        self.lines.insert(line);
        self.insert(at, format!(" {IF_ON} {{ ::harness::trace::{call}&["));
        for (name, binding) in &self.scope {
            self.plan
                .insertions
                .push((at, Insertion::Reading(Reading::new(name, *binding))));
        }
        self.insert(at, "]); }; ");
    }

    fn statement_probe(&mut self, span: Span) {
        self.probe(span.byte_range().start, span.start().line, "statement(");
    }

    fn close_call(&mut self, at: usize, before: &str, after: &str) {
        let code = format!(
            "{before}; {IF_ON} {{ call__.result = ::harness::trace_value!(result__); }} result__ {after}"
        );
        self.insert(at, code);
    }

    fn function(&mut self, attributes: &[Attribute], signature: &Signature, body: &Block) {
        if signature.constness.is_some()
            || signature.asyncness.is_some()
            || self.is_for_tests(attributes)
        {
            return;
        }
        let outer = (mem::take(&mut self.scope), mem::take(&mut self.lines));
        for input in &signature.inputs {
            match input {
                FnArg::Receiver(_) => self.bind("self".to_string()),
                FnArg::Typed(parameter) => self.bind_all(&parameter.pat),
            }
        }
        let (open, close) = (body.brace_token.span.open(), body.brace_token.span.close());
        let start = open.byte_range().end;
        self.probe(
            start,
            open.start().line,
            &format!("enter({:?}, ", signature.ident.to_string()),
        );
        let returns = self.return_type(&signature.output);
        self.insert(
            start,
            format!("{OPEN_CALL} ::harness::trace::run(move || {returns} {{"),
        );
        self.visit_block(body);
        self.close_call(close.byte_range().start, "})", "");
        self.plan.functions.push(mem::take(&mut self.lines));
        (self.scope, self.lines) = outer;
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
            && !self.plan.source.contains(&format!("Debug for {name}"))
        {
            self.plan
                .insertions
                .push((item.span().byte_range().start, Insertion::DeriveDebug));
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

    fn visit_block(&mut self, block: &Block) {
        self.scoped(|walker| {
            for statement in &block.stmts {
                if !matches!(statement, Stmt::Item(_)) {
                    walker.statement_probe(statement.span());
                }
                walker.visit_stmt(statement);
                // One that gets its value later cannot be read until then.
                if let Stmt::Local(local) = statement
                    && local.init.is_some()
                {
                    walker.bind_all(&local.pat);
                }
            }
            if block.stmts.is_empty() {
                walker.statement_probe(block.brace_token.span.close());
            }
        });
    }

    fn visit_expr_let(&mut self, condition: &syn::ExprLet) {
        self.visit_expr(&condition.expr);
        self.bind_all(&condition.pat);
    }

    fn visit_expr_if(&mut self, choice: &syn::ExprIf) {
        self.scoped(|walker| {
            walker.visit_expr(&choice.cond);
            walker.visit_block(&choice.then_branch);
        });
        if let Some((_, otherwise)) = &choice.else_branch {
            self.visit_expr(otherwise);
        }
    }

    fn visit_expr_while(&mut self, repetition: &syn::ExprWhile) {
        self.scoped(|walker| visit::visit_expr_while(walker, repetition));
    }

    fn visit_expr_for_loop(&mut self, repetition: &syn::ExprForLoop) {
        self.visit_expr(&repetition.expr);
        self.scoped(|walker| {
            walker.bind_all(&repetition.pat);
            walker.visit_block(&repetition.body);
        });
    }

    fn visit_arm(&mut self, arm: &syn::Arm) {
        self.scoped(|walker| {
            walker.bind_all(&arm.pat);
            if let Expr::Block(_) = *arm.body {
                return walker.visit_expr(&arm.body);
            }
            let span = arm.body.span();
            walker.insert(span.byte_range().start, "{");
            walker.statement_probe(span);
            walker.visit_expr(&arm.body);
            walker.insert(span.byte_range().end, "}");
        });
    }

    fn visit_expr_closure(&mut self, closure: &syn::ExprClosure) {
        self.scoped(|walker| {
            // To read another variable would be to capture it.
            let body = walker.text(&closure.body);
            let captured: Vec<_> = mem::take(&mut walker.scope)
                .into_iter()
                .filter(|(name, _)| syntax::mentions(body, name))
                .collect();
            for input in &closure.inputs {
                walker.bind_all(input);
            }
            let span = closure.body.span();
            let bytes = span.byte_range();
            walker.insert(bytes.start, "{");
            walker.probe(bytes.start, span.start().line, "enter(\"closure\", ");
            let parameters = mem::replace(&mut walker.scope, captured);
            for (name, _) in parameters {
                walker.bind(name);
            }
            walker.insert(bytes.start, OPEN_CALL);
            walker.visit_expr(&closure.body);
            walker.close_call(bytes.end, "", "}");
        });
    }
}
