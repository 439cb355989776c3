"""The zip archive around a Word document's parts (ECMA-376, part 2)."""

import io
import zipfile
from collections.abc import Iterable, Mapping, Sequence

from rocwise.export.docx.markup import RELATIONSHIPS, SCHEMAS, literal

_DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
_WORD_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml"
_PACKAGE_TYPE = "application/vnd.openxmlformats-package"
_PACKAGE = f"{SCHEMAS}/package/2006"


def archive(document: str, parts: Mapping[str, str], images: Sequence[bytes], title: str) -> bytes:
    """The key of a part, such as `styles`, is also its file's name, its type and its relationship's id."""
    pictures = {f"image{number}": image for number, image in enumerate(images, start=1)}
    related = [(name, f"{RELATIONSHIPS}/{name}", f"{name}.xml") for name in parts]
    related += [(name, f"{RELATIONSHIPS}/image", f"media/{name}.png") for name in pictures]
    starts = [
        ("document", f"{RELATIONSHIPS}/officeDocument", "word/document.xml"),
        ("core", f"{_PACKAGE}/relationships/metadata/core-properties", "docProps/core.xml"),
    ]
    files = {
        "[Content_Types].xml": _content_types(parts),
        "_rels/.rels": _relationships(starts),
        "docProps/core.xml": (
            f'<cp:coreProperties xmlns:cp="{_PACKAGE}/metadata/core-properties" '
            f'xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:title>{literal(title)}</dc:title></cp:coreProperties>'
        ),
        "word/document.xml": document,
        "word/_rels/document.xml.rels": _relationships(related),
        **{f"word/{name}.xml": part for name, part in parts.items()},
    }
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as package:
        # A bare ZipInfo carries no date, so the same report gives the same bytes.
        for path, markup in files.items():
            package.writestr(zipfile.ZipInfo(path), _DECLARATION + markup, zipfile.ZIP_DEFLATED)
        for name, image in pictures.items():
            package.writestr(zipfile.ZipInfo(f"word/media/{name}.png"), image)
    return output.getvalue()


def _content_types(parts: Iterable[str]) -> str:
    defaults = {"rels": f"{_PACKAGE_TYPE}.relationships+xml", "xml": "application/xml", "png": "image/png"}
    overrides = {
        "/word/document.xml": f"{_WORD_TYPE}.document.main+xml",
        "/docProps/core.xml": f"{_PACKAGE_TYPE}.core-properties+xml",
        **{f"/word/{name}.xml": f"{_WORD_TYPE}.{name}+xml" for name in parts},
    }
    entries = [f'<Default Extension="{extension}" ContentType="{kind}"/>' for extension, kind in defaults.items()]
    entries += [f'<Override PartName="{path}" ContentType="{kind}"/>' for path, kind in overrides.items()]
    return f'<Types xmlns="{_PACKAGE}/content-types">{"".join(entries)}</Types>'


def _relationships(links: Iterable[tuple[str, str, str]]) -> str:
    entries = (f'<Relationship Id="{name}" Type="{kind}" Target="{target}"/>' for name, kind, target in links)
    return f'<Relationships xmlns="{_PACKAGE}/relationships">{"".join(entries)}</Relationships>'
