"""What a rules file holds."""

from dataclasses import dataclass, field

from relwhy.logic.formulae import And, Atom, Column, Constant, Formula, Implies, Not, X, Y, atoms, leaves, quote, terms

TRUE = And(())


@dataclass(frozen=True, slots=True)
class Declaration:
    name: str
    types: tuple[str, str] | None = None
    description: str | None = None
    symmetric: bool = False

    def __str__(self) -> str:
        types = f"({Column(self.types[0])}, {Column(self.types[1])})" if self.types else ""
        description = f" {quote(self.description)}" if self.description else ""
        return f"relation {Column(self.name)}{types}{description}{' symmetric' * self.symmetric}"


@dataclass(frozen=True, slots=True)
class Rule:
    """A formula that holds for all entities, `weight` of the time. `line` is None unless it comes from a file."""

    formula: Formula
    weight: float = 1.0
    line: int | None = field(default=None, compare=False)

    def __str__(self) -> str:
        return str(self.formula) if self.weight == 1 else f"{self.weight:g}: {self.formula}"

    @property
    def premise(self) -> Formula:
        """TRUE for a bare statement. `a => b => c` has the premise `a & b`."""
        parts, formula = [], self.formula
        while isinstance(formula, Implies):
            parts.append(formula.premise)
            formula = formula.conclusion
        return parts[0] if len(parts) == 1 else And(tuple(parts))

    @property
    def conclusion(self) -> Formula:
        formula = self.formula
        while isinstance(formula, Implies):
            formula = formula.conclusion
        return formula

    @property
    def concluded(self) -> list[Atom]:
        """The atoms that the conclusion speaks for."""
        return [leaf for leaf, positive in leaves(self.conclusion) if positive and isinstance(leaf, Atom)]

    @property
    def forbidden(self) -> list[Atom]:
        return [leaf for leaf, positive in leaves(Not(self.conclusion)) if positive and isinstance(leaf, Atom)]


@dataclass(frozen=True, slots=True)
class RuleSet:
    rules: tuple[Rule, ...] = ()
    declarations: tuple[Declaration, ...] = ()

    def __str__(self) -> str:
        return "".join(f"{statement}\n" for statement in (*self.declarations, *self.rules))

    @property
    def columns(self) -> list[Column]:
        """Every relation and phrase that is declared or used."""
        declared = [Column(declaration.name) for declaration in self.declarations]
        return list(dict.fromkeys(declared + [atom.column for rule in self.rules for atom in atoms(rule.formula)]))

    @property
    def constants(self) -> list[str]:
        return sorted({term.name for rule in self.rules for term in terms(rule.formula) if isinstance(term, Constant)})

    @property
    def symmetric(self) -> frozenset[str]:
        return frozenset(declaration.name for declaration in self.declarations if declaration.symmetric)

    @property
    def symmetries(self) -> tuple[Rule, ...]:
        """The rules that `symmetric` stands for."""
        return tuple(Rule(Implies(Atom(Column(name)), Atom(Column(name), Y, X))) for name in sorted(self.symmetric))
