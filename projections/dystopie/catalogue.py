"""The GM's manoeuvres, powers and drugs, in words."""

from typing import assert_never

from greffe.domain.dystopie.state import Drug, Manoeuvre, ManoeuvreKind, Power, PowerKind
from greffe.projections.text.language import N_, _, labelled
from greffe.projections.text.lines import dotted, signed

_KINDS = {
    ManoeuvreKind.MELEE: N_("melee manoeuvre"),
    ManoeuvreKind.SHOOTING: N_("shooting manoeuvre"),
    ManoeuvreKind.MOVEMENT: N_("movement manoeuvre"),
    PowerKind.PSYCONSCIENCE: N_("power of Psyconscience"),
    PowerKind.MUTATION: N_("power of Mutation"),
    PowerKind.CYBER: N_("cybernetic power"),
}


def describe(name: str, item: Manoeuvre | Power | Drug) -> str:
    match item:
        case Manoeuvre(kind, extra, damage):
            what = _(_KINDS[kind])
            figures = {_("Extra dice"): signed(extra), _("Damage"): signed(damage)}
        case Power(kind, cost, extra, damage):
            what, figures = _(_KINDS[kind]), {_("Cost"): str(cost)}
            effects = {_("Extra dice"): extra, _("Damage"): damage}
            figures |= {label: signed(n) for label, n in effects.items() if n}
        case Drug(extra, recovery, scenes, addiction):
            what = _("drug")
            figures = {
                _("Extra dice"): signed(extra),
                _("Recovery"): signed(recovery),
                _("Scenes"): str(scenes),
                _("Doses to addiction"): str(addiction),
            }
        case _:
            assert_never(item)
    return dotted(name, what, *(labelled(label, figure) for label, figure in figures.items()))
