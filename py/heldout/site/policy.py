"""The content security policies, which keep a page and its workers from reaching other hosts."""

import base64
import hashlib

COMMON = "style-src 'self' 'unsafe-inline'; object-src 'none'; base-uri 'none'; form-action 'none'"


def hosted(inline_script: str) -> str:
    digest = base64.b64encode(hashlib.sha256(inline_script.encode()).digest()).decode()
    # Pyodide uses eval to link compiled libraries, such as numpy's.
    return (
        f"default-src 'self'; script-src 'self' 'sha256-{digest}' 'unsafe-eval'; "
        f"worker-src 'self' blob:; connect-src 'self' data:; img-src 'self' data: blob:; {COMMON}"
    )


# It has no origin of its own, and its import map is written as it opens, so has no known hash.
SINGLE_FILE = (
    "default-src blob: data:; script-src blob: data: 'unsafe-inline' 'unsafe-eval'; "
    + COMMON.replace("'self' ", "")
)
