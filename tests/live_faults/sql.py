"""Parses the SQL of constraints, defaults and generated columns, as far as simple expressions go."""

import re

from ..seeded_faults.filters import COMPARISONS
from ..seeded_faults.schema import Field
from ..seeded_faults.switches import Json
from .casts import TIMES, named
from .errors import UnsupportedError

TOKEN = re.compile(r"'[^'\\]*'|`[^`]*`|\d+(?:\.\d+)?|\w+|<=>|[<>!=]=|<>|\S")
# From the loosest to the tightest.
LEVELS = (("or",), ("and",), (*COMPARISONS, "<=>"), ("+", "-"), ("*", "/", "%"))
SYNONYMS = {"!=": "<>", "==": "="}
TYPES = {"int": "integer", "bigint": "long"} | {name: name for name in ("long", "double", "string", *TIMES)}


class Parser:
    """Turns SQL into an expression tree of the adapter protocol."""

    def __init__(self, sql: str, fields: list[Field]) -> None:
        self.sql = sql
        self.tokens: list[str] = [SYNONYMS.get(token, token) for token in TOKEN.findall(sql)]
        self.fields = fields

    def parse(self) -> Json:
        tree = self._binary(0)
        self._expect(not self.tokens)
        return tree

    def _expect(self, condition: object) -> None:
        if not condition:
            raise UnsupportedError(f"this engine cannot parse {self.sql}")

    def _take(self, *words: str) -> str | None:
        return self.tokens.pop(0).lower() if self.tokens and self.tokens[0].lower() in words else None

    def _binary(self, level: int) -> Json:
        if level == len(LEVELS):
            return self._operand()
        is_comparison = "=" in LEVELS[level]
        if is_comparison and self._take("not"):
            return {"op": "not", "args": [self._binary(level)]}
        tree = self._binary(level + 1)
        while op := self._take(*LEVELS[level]):
            tree = {"op": op, "args": [tree, self._binary(level + 1)]}
            # A string would need a cast to meet a date or a time.
            types = {arg.get("type") for arg in tree["args"]}
            self._expect("string" not in types or types.isdisjoint(TIMES))
        if is_comparison and self._take("in"):
            self._expect(self._take("("))
            tree = {"op": "in", "args": [tree, self._operand()]}
            while self._take(","):
                tree["args"].append(self._operand())
            self._expect(self._take(")"))
        if is_comparison and self._take("between"):
            low = {"op": ">=", "args": [tree, self._binary(level + 1)]}
            self._expect(self._take("and"))
            tree = {"op": "and", "args": [low, {"op": "<=", "args": [tree, self._binary(level + 1)]}]}
        if is_comparison and self._take("is"):
            tree = {"op": "is_not_null" if self._take("not") else "is_null", "args": [tree]}
            self._expect(self._take("null"))
        return tree

    def _operand(self) -> Json:
        if self._take("-"):
            return {"op": "negate", "args": [self._operand()]}
        if self._take("("):
            tree = self._binary(0)
            self._expect(self._take(")"))
            return tree
        self._expect(self.tokens)
        token = self.tokens.pop(0)
        if token.startswith("'"):
            return {"op": "literal", "type": "string", "value": token[1:-1]}
        if token[0].isdigit():
            return {"op": "literal", "type": "decimal" if "." in token else "long", "value": token}
        word = token.lower()
        if word in ("true", "false", "null"):
            return {"op": "literal", "type": "boolean", "value": None if word == "null" else word}
        if word in TIMES and self.tokens and self.tokens[0].startswith("'"):
            return {"op": "literal", "type": word, "value": self.tokens.pop(0)[1:-1]}
        return self._call(word) if self._take("(") else self._column(token)

    def _call(self, name: str) -> Json:
        tree: Json = {"op": "call", "name": name, "args": [self._binary(0)]}
        if name == "cast":
            self._expect(self._take("as"))
            kind = self._take(*TYPES)
            self._expect(kind)
            tree = {"op": "cast", "type": TYPES[kind or ""], "args": tree["args"]}
        while self._take(","):
            tree["args"].append(self._binary(0))
        self._expect(self._take(")"))
        return tree

    def _column(self, token: str) -> Json:
        fields, path = self.fields, []
        while column := named(fields, token.strip("`")):
            path.append(column.name)
            if not self._take("."):
                return {"op": "column", "path": path} | (
                    {"type": column.kind} if column.kind in TIMES else {}
                )
            fields, token = column.children, self.tokens.pop(0)
        raise UnsupportedError(f"this engine cannot parse {self.sql}")
