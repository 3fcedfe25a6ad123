"""Turning Matplotlib's SVG into a small element for a page, in the page's own text colour."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from xml.etree.ElementTree import Element, SubElement, fromstring, tostring

from corefer.report.figures.charts import Chart
from corefer.report.figures.looks import INK, printable

_UNWANTED = ("metadata", "style")
_DECIMALS = re.compile(r"-?\d+\.\d{3,}")
_SHAPES = ("d", "x", "y", "width", "height", "transform")


def inlined(svg: bytes, chart: Chart) -> str:
    """Ids start with the chart's name, and no style sheet is left to reach the rest of the page."""
    drawing = fromstring(svg)
    ids: dict[str, str] = {}
    for element in drawing.iter():
        element.tag = element.tag.rpartition("}")[2]
        if (id := element.attrib.pop("id", None)) and element.tag != "g":
            ids[id] = element.attrib["id"] = f"{chart.name}-{len(ids)}"
    root = Element("svg", xmlns="http://www.w3.org/2000/svg", viewBox=drawing.attrib["viewBox"])
    root.attrib |= {"role": "img", "stroke-linejoin": "round"}
    root.set("font-family", "DejaVu Sans, system-ui, sans-serif")
    SubElement(root, "title").text = printable(chart.title)
    SubElement(root, "desc").text = printable(chart.description)
    root.extend(_grouped(_tidied(drawing, ids)))
    return tostring(root, encoding="unicode")


def _tidied(parent: Element, ids: dict[str, str]) -> Iterator[Element]:
    """The elements within, taken out of groups that say nothing."""
    for child in parent:
        if child.tag == "g" and not child.attrib:
            yield from _tidied(child, ids)
        elif child.tag not in _UNWANTED:
            copy = Element(child.tag, dict(_attribute(*item, ids) for item in child.attrib.items()))
            copy.text = child.text if child.tag == "text" else None
            copy.extend(_grouped(_tidied(child, ids)))
            yield copy


def _grouped(elements: Iterable[Element]) -> list[Element]:
    """A run of marks has its style said once."""
    result: list[Element] = []
    for style, run in groupby(elements, lambda element: element.attrib.pop("style", None)):
        if style is None:
            result += run
        else:
            result.append(Element("g", style=style))
            result[-1].extend(list(run))
    return result


def _attribute(name: str, value: str, ids: dict[str, str]) -> tuple[str, str]:
    name = name.rpartition("}")[2]
    if name in ("href", "clip-path"):
        value = re.sub(r"#(\w+)", lambda found: f"#{ids[found[1]]}", value)
    elif name == "style":
        value = re.sub(r"font-family:[^;]*;?", "", value.replace(INK, "currentColor"))
        value = re.sub(r"([:;]) +", r"\1", value)
    elif name in _SHAPES:
        value = _DECIMALS.sub(lambda found: f"{float(found[0]):.1f}", " ".join(value.split()))
    return name, value
