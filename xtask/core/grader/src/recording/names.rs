//! The variables that a piece of code binds, reads and assigns to.

use proc_macro2::{TokenStream, TokenTree};
use syn::visit::{self, Visit};
use syn::{BinOp, Expr, Member, Pat};

/// The variables that a pattern binds.
pub(super) fn bound_by(pattern: &Pat) -> Vec<String> {
    struct Bound(Vec<String>);
    impl Visit<'_> for Bound {
        fn visit_pat_ident(&mut self, pattern: &syn::PatIdent) {
            // `None` and constants look like variables in a pattern.
            let name = pattern.ident.to_string();
            if name.starts_with(char::is_lowercase) {
                self.0.push(name);
            }
            visit::visit_pat_ident(self, pattern);
        }
    }
    let mut names = Bound(Vec::new());
    names.visit_pat(pattern);
    names.0
}

/// The variables that an operator uses as bit masks. `n & 1` and `n >> 1` may be arithmetic.
pub(super) fn masks_in(binary: &syn::ExprBinary) -> Vec<String> {
    fn name_of(operand: &Expr) -> Option<String> {
        match operand {
            Expr::Path(path) => path.path.get_ident().map(ToString::to_string),
            Expr::Field(syn::ExprField {
                member: Member::Named(name),
                ..
            }) => Some(name.to_string()),
            Expr::Unary(unary) => name_of(&unary.expr),
            _ => None,
        }
    }
    use BinOp::*;
    let is_bitwise = matches!(
        binary.op,
        BitAnd(_) | BitOr(_) | BitXor(_) | BitAndAssign(_) | BitOrAssign(_) | BitXorAssign(_)
    );
    if !is_bitwise || matches!(*binary.right, Expr::Lit(_)) {
        return Vec::new();
    }
    [name_of(&binary.left), name_of(&binary.right)]
        .into_iter()
        .flatten()
        .collect()
}

/// The variables and fields that some code uses.
#[derive(Default)]
pub(super) struct Names {
    /// The code itself, where that is to be shown.
    pub(super) code: String,
    pub(super) reads: Vec<String>,
    pub(super) writes: Vec<String>,
    /// Whether to look inside blocks, whose statements have probes of their own.
    enters_blocks: bool,
}

impl Names {
    pub(super) fn new(reads: Vec<String>, writes: Vec<String>) -> Names {
        Names {
            reads,
            writes,
            ..Names::default()
        }
    }

    /// Those outside its inner blocks.
    pub(super) fn of(expression: &Expr) -> Names {
        let mut names = Names::default();
        names.visit_expr(expression);
        names
    }

    /// Those anywhere in it.
    pub(super) fn within(expression: &Expr) -> Names {
        let mut names = Names {
            enters_blocks: true,
            ..Names::default()
        };
        names.visit_expr(expression);
        names
    }

    fn assign_to(&mut self, place: &Expr) {
        match place {
            Expr::Path(path) => self
                .writes
                .extend(path.path.get_ident().map(ToString::to_string)),
            Expr::Field(syn::ExprField {
                member: Member::Named(name),
                ..
            }) => self.writes.push(name.to_string()),
            Expr::Field(field) => self.assign_to(&field.base),
            Expr::Index(index) => self.assign_to(&index.expr),
            Expr::Unary(dereference) => self.assign_to(&dereference.expr),
            Expr::Tuple(tuple) => tuple.elems.iter().for_each(|part| self.assign_to(part)),
            _ => {}
        }
    }

    fn read_tokens(&mut self, tokens: TokenStream) {
        for token in tokens {
            match token {
                TokenTree::Ident(name) => self.reads.push(name.to_string()),
                TokenTree::Group(group) => self.read_tokens(group.stream()),
                TokenTree::Punct(_) | TokenTree::Literal(_) => {}
            }
        }
    }
}

impl Visit<'_> for Names {
    fn visit_block(&mut self, block: &syn::Block) {
        if self.enters_blocks {
            visit::visit_block(self, block);
        }
    }

    fn visit_expr_path(&mut self, path: &syn::ExprPath) {
        self.reads
            .extend(path.path.get_ident().map(ToString::to_string));
    }

    fn visit_member(&mut self, member: &Member) {
        if let Member::Named(name) = member {
            self.reads.push(name.to_string());
        }
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.read_tokens(call.tokens.clone());
    }

    fn visit_expr_assign(&mut self, assignment: &syn::ExprAssign) {
        self.assign_to(&assignment.left);
        visit::visit_expr_assign(self, assignment);
    }

    fn visit_expr_binary(&mut self, binary: &syn::ExprBinary) {
        use BinOp::*;
        if let AddAssign(_) | SubAssign(_) | MulAssign(_) | DivAssign(_) | RemAssign(_)
        | BitXorAssign(_) | BitAndAssign(_) | BitOrAssign(_) | ShlAssign(_) | ShrAssign(_) =
            binary.op
        {
            self.assign_to(&binary.left);
        }
        visit::visit_expr_binary(self, binary);
    }
}
