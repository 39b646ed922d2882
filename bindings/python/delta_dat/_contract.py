"""The adapters' `dat_contract.py`, as a module of this package. `_contract.pyi` has its types.

The file lies outside the package, and a symbolic link to it would not survive a checkout on Windows.
So the native module embeds its source.
"""

from delta_dat._native import CONTRACT_SOURCE

exec(compile(CONTRACT_SOURCE, "dat_contract.py", "exec"), globals())
