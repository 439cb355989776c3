"""The fonts that the page embeds in a PDF figure. Their letters have the widths of Arial and Times New Roman."""

from tools import environment
from tools.cache import ROOT, cached, digest

PACKAGES = {font: f"node_modules/@expo-google-fonts/{font.lower()}" for font in ("Arimo", "Tinos")}
_WEIGHTS = {"normal": "400Regular", "bold": "700Bold"}


def assets() -> dict[str, bytes]:
    """By the names that js/picture.js asks for."""
    return {
        f"{font}-{weight}": _subset((ROOT / package / cut / f"{font}_{cut}.ttf").read_bytes())
        for font, package in PACKAGES.items()
        for weight, cut in _WEIGHTS.items()
    }


def _subset(font: bytes) -> bytes:
    key = digest(font, ROOT / "tools/node/subset-font.js", environment.NODE_MODULES / "subset-font/package.json")
    return cached(key, lambda: environment.run_script("subset-font.js", stdin=font))
