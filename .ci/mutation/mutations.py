"""The changes that can be made to a Rust file, each behind a switch of `switch.rs`."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import tree_sitter_rust
from tree_sitter import Language, Node, Parser

EDGES = {"<": "<=", "<=": "<", ">": ">=", ">=": ">"}
PAIRS = [("+", "-"), ("all", "any"), ("min", "max"), ("min_by_key", "max_by_key")]
SWAPS = dict(PAIRS) | {second: first for first, second in PAIRS}
ASKS = r"(is|has)_\w+|contains\w*|all|any|eq|starts_with|ends_with"
TAKES_A_TEST = r"filter|find|r?position|retain|(take|skip)_while|take_if|partition\w*|all|any|is_\w+_(and|or)"
CHECKS = r"(check|verify|require|pin|ok_or)\w*"
UNTOUCHED = r"(pub\S* )?(const|static) |impl[^{]*\b(Display|Debug) for "

# The node, the change in words, and the code before it, in place of its operator, and after it. `ID` is the number.
Change = tuple[Node, str, str, str | None, str]


@dataclass(eq=False)
class Mutant:
    file: str
    function: str
    key: str
    change: Change


def text(node: Node | None) -> str:
    return node.text.decode() if node and node.text else ""


def field(node: Node | None, *names: str) -> Node | None:
    for name in names:
        node = node and node.child_by_field_name(name)
    return node


def callee(node: Node | None) -> str:
    return re.split(r"\W", text(field(node, "function")))[-1]


def is_boolean(node: Node, parent: Node) -> bool:
    outer = parent.parent
    return bool(
        node == field(parent, "condition") and node.type != "let_chain"
        or parent.type == "let_chain"
        or text(field(node, "operator")) in {*EDGES, "==", "!=", "&&", "||"}
        or text(field(parent, "operator")) in {"&&", "||"}
        or node.type == "unary_expression" and text(node).startswith("!")
        or re.fullmatch(ASKS, callee(node)) and parent.type not in {"unary_expression", "try_expression", "field_expression"}
        or node == field(parent, "value") and callee(outer) in {"then", "then_some"} and callee(node) != "cmp"
        or node == field(parent, "body") and outer and re.fullmatch(TAKES_A_TEST, callee(outer.parent))
    )


def changes(node: Node, parent: Node) -> Iterator[Change]:
    """Forcing each operand both ways is stricter than swapping `==` and `!=` or `&&` and `||`, or dropping a `!`."""
    operator, outer = text(field(node, "operator")), text(field(parent, "operator"))
    if node.type == "let_condition":
        yield node, "false", "", None, " && !crate::mutants::on(ID)"
    elif node.type != "parenthesized_expression" and is_boolean(node, parent):
        # The others repeat what is done to an operand or to the whole, or never end.
        if operator != "||" and outer != "&&":
            yield node, "false", "crate::mutants::force(ID, false, ", None, ")"
        if operator != "&&" and outer != "||" and parent.type != "while_expression":
            yield node, "true", "crate::mutants::force(ID, true, ", None, ")"
    if operator in EDGES:
        yield node, EDGES[operator], "crate::mutants::edge(ID, &(", "), &(", f"), |l, r| l {operator} r)"
    swapped = field(node, "operator") or field(node, "function", "field")
    if swapped and (other := SWAPS.get(text(swapped))):
        code, start = node.text or b"", node.start_byte
        before, after = code[: swapped.start_byte - start].decode(), code[swapped.end_byte - start :].decode()
        yield node, other, f"(if crate::mutants::on(ID) {{ {before}{other}{after} }} else {{ ", None, " })"
    if parent.type == "expression_statement" and text(parent).endswith(";"):
        if node.type == "try_expression" and re.fullmatch(CHECKS, callee(check := node.named_children[0])):
            yield check, "ignored", "crate::mutants::ignore(ID, ", None, ")"
        elif node.type in {"try_expression", "call_expression", "assignment_expression", "compound_assignment_expr"}:
            yield node, "skipped", "if !crate::mutants::on(ID) { ", None, "; }"


def walk(parent: Node, function: str) -> Iterator[tuple[str, Change]]:
    is_test = False
    for node in parent.named_children:
        if node.type == "attribute_item":
            is_test |= bool(re.search(r"\btest\b", text(node)))
        elif not node.is_extra:
            if not is_test and not re.match(UNTOUCHED, text(node)) and node.type != "macro_definition":
                name = {"impl_item": field(node, "type"), "function_item": field(node, "name")}.get(node.type)
                yield from ((function, change) for change in changes(node, parent))
                yield from walk(node, f"{function}::{text(name).split('<')[0]}".strip(":"))
            is_test = False


def mutants_of(file: str, source: bytes) -> Iterator[Mutant]:
    """Outer ones first. A key names no line, so it outlasts edits nearby."""
    seen: Counter[str] = Counter()
    root = Parser(Language(tree_sitter_rust.language())).parse(source).root_node
    if root.has_error:
        raise SyntaxError(f"tree-sitter cannot parse {file}")
    for function, change in walk(root, ""):
        code = re.sub(r" (?=[.)])|(?<=\() ", "", " ".join(text(change[0]).split()))
        key = f"{re.sub('crates/ringseal-|src/', '', file)} {function}: `{code[:100]}` {change[1]}"
        seen[key] += 1
        yield Mutant(file, function, key if seen[key] == 1 else f"{key} ({seen[key]})", change)


def with_switches(source: bytes, mutants: dict[int, Mutant]) -> bytes:
    """Comments mark where each starts and ends, so that a compiler's error can be traced to it."""
    edits = []
    for number, mutant in mutants.items():
        node, _, before, between, after = mutant.change
        before, after = (re.sub(r"(?<=\()ID\b", str(number), code) for code in (before, after))
        edits.append((node.start_byte, number, node.start_byte, f" /*<{number}*/{before}"))
        edits.append((node.end_byte, -number, node.end_byte, f"{after}/*{number}>*/"))
        if between and (operator := field(node, "operator")):
            edits.append((operator.start_byte, 0, operator.end_byte, between))
    for start, _, end, code in sorted(edits, reverse=True):
        source = source[:start] + code.encode() + source[end:]
    return source
