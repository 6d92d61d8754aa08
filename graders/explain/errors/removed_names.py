"""Names that older NumPy had, as older tutorials still do, and what to write today."""

# Those that NumPy dropped in 2.0 and explains in its own error message are not repeated here.
_FUNCTIONS = {
    **{name: name for name in ("int", "float", "complex", "str", "object")},
    **{name: f"np.exceptions.{name}" for name in ("AxisError", "ComplexWarning", "RankWarning", "TooHardError")},
    **{name: f"np.exceptions.{name}" for name in ("ModuleDeprecationWarning", "VisibleDeprecationWarning")},
    "asscalar": "x.item()",
    "alen": "len(x)",
    "rank": "np.ndim(x)",
    "msort": "np.sort(x, axis=0)",
    "in1d": "np.isin(x, values).ravel()",
    "product": "np.prod",
    "cumproduct": "np.cumprod",
    "trapz": "np.trapezoid",
    "row_stack": "np.vstack",
    "NAN": "np.nan",
    "unicode": "str",
    "bool8": "np.bool_",
    "int0": "np.intp",
    "uint0": "np.uintp",
    "str0": "np.str_",
    "bytes0": "np.bytes_",
    "void0": "np.void",
    "object0": "np.object_",
    "typeDict": "np.sctypeDict",
    "MachAr": "np.finfo",
    "disp": "print",
    "ndfromtxt": "np.genfromtxt",
    "mafromtxt": "np.genfromtxt",
}
_MODULES = ("math", "os", "sys", "warnings")
_WITHOUT_SUCCESSOR = frozenset(
    """fv ipmt irr mirr nper npv pmt ppmt pv rate loads compat dual numarray oldnumeric Tester kernel_version
    use_hugepage ALLOW_THREADS BUFSIZE CLIP RAISE WRAP MAXDIMS MAY_SHARE_BOUNDS MAY_SHARE_EXACT FLOATING_POINT_SUPPORT
    UFUNC_BUFSIZE_DEFAULT UFUNC_PYVALS_NAME ERR_CALL ERR_DEFAULT ERR_IGNORE ERR_LOG ERR_PRINT ERR_RAISE ERR_WARN
    FPE_DIVIDEBYZERO FPE_INVALID FPE_OVERFLOW FPE_UNDERFLOW SHIFT_DIVIDEBYZERO SHIFT_INVALID SHIFT_OVERFLOW
    SHIFT_UNDERFLOW""".split()  # noqa: SIM905
)
_METHODS = {
    "ptp": "np.ptp(x)",
    "itemset": "x[index] = value",
    "tostring": "x.tobytes()",
    "newbyteorder": "x.view(x.dtype.newbyteorder())",
}


def explain_removed_name(name: str) -> str | None:
    """What to write in place of a name that `numpy` no longer has."""
    opening = f"NumPy has removed `np.{name}`."
    if name in _FUNCTIONS:
        return f"{opening} Write `{_FUNCTIONS[name]}` instead."
    if name in _MODULES:
        return f"{opening} Add `import {name}`, and write `{name}` instead."
    return opening if name in _WITHOUT_SUCCESSOR else None


def explain_removed_method(name: str) -> str | None:
    return f"NumPy has removed the method `.{name}`. Write `{_METHODS[name]}` instead." if name in _METHODS else None
