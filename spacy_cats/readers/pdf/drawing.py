"""What a page draws besides its text, and which of the text can be seen."""

import ctypes
from collections.abc import Iterator
from contextlib import closing
from itertools import pairwise
from typing import Any

import numpy as np
import pypdfium2.raw as pdfium
from pypdfium2 import PdfMatrix, PdfPage

from .glyphs import Box

_MAX_THICKNESS = 2.5  # of a rule, in points
_MAX_SEGMENTS = 50_000  # a page with more is a map or a chart
_MAX_PIXELS = 1500  # along a side
_PICTURES = (pdfium.FPDF_PAGEOBJ_IMAGE, pdfium.FPDF_PAGEOBJ_SHADING)


class Drawing:
    def __init__(self, page: PdfPage) -> None:
        self.rules: list[Box] = []  # straight lines, level or upright
        self.dots: list[Box] = []  # small shapes, such as bullets
        self.pictures: list[Box] = []
        self.n_segments = 0
        self._box = left, bottom, right, top = page.get_bbox()
        self._scale = min(1, _MAX_PIXELS / max(right - left, top - bottom, 1))
        objects = (
            pdfium.FPDFPage_GetObject(page, i) for i in range(pdfium.FPDFPage_CountObjects(page))
        )
        self._walk(objects, PdfMatrix())
        self._pixels = None
        if self.n_segments > _MAX_SEGMENTS:
            self.rules, self.dots = [], []
        elif min(right - left, top - bottom) * self._scale > 1:
            with closing(page.render(self._scale, grayscale=True, draw_annots=False)) as bitmap:
                self._pixels = bitmap.to_numpy().copy()
            for picture in self.pictures:
                area = self._area(picture)
                area[::2, ::2], area[1::2, 1::2] = 0, 255

    @property
    def covered(self) -> float:
        """The share of the page that is pictures."""
        left, bottom, right, top = self._box
        areas = ((box[2] - box[0]) * (box[3] - box[1]) for box in self.pictures)
        return sum(areas) / max((right - left) * (top - bottom), 1)

    def is_blank(self, box: Box) -> bool:
        """Whether a place has one colour, as where text is white, covered or in a hidden layer."""
        if self._pixels is None:
            return False
        area = self._area(box)
        return area.size > 3 and area.min() == area.max()

    def _area(self, box: Box) -> np.ndarray:
        assert self._pixels is not None
        left, bottom, right, top = self._box
        x, y = self._pixels.shape[1] / (right - left), self._pixels.shape[0] / (top - bottom)
        edges = (top - box[3]) * y, (top - box[1]) * y, (box[0] - left) * x, (box[2] - left) * x
        a, b, c, d = (int(min(max(edge + 0.5, 0), 2 * _MAX_PIXELS)) for edge in edges)
        return self._pixels[a:b, c:d]

    def _walk(self, objects: Iterator[Any], outer: PdfMatrix) -> None:
        for each in objects:
            kind = pdfium.FPDFPageObj_GetType(each)
            if kind in _PICTURES:
                self.pictures.append(_bounds(each, outer))
                pdfium.FPDFPageObj_SetIsActive(each, False)  # so that it is never unpacked
            elif kind == pdfium.FPDF_PAGEOBJ_FORM:
                count = pdfium.FPDFFormObj_CountObjects(each)
                inner = (pdfium.FPDFFormObj_GetObject(each, i) for i in range(count))
                self._walk(inner, _matrix(each).multiply(outer))
            elif kind == pdfium.FPDF_PAGEOBJ_PATH:
                self.n_segments += pdfium.FPDFPath_CountSegments(each)
                if self.n_segments <= _MAX_SEGMENTS:
                    self.rules += _rules(each, _matrix(each).multiply(outer))
                    left, bottom, right, top = box = _bounds(each, outer)
                    if 2 < right - left < 7 and abs(right - left - top + bottom) < 0.5:
                        self.dots.append(box)


def _bounds(drawn: Any, outer: PdfMatrix) -> Box:
    edges = [ctypes.c_float() for _ in range(4)]
    pdfium.FPDFPageObj_GetBounds(drawn, *edges)
    return outer.on_rect(*(edge.value for edge in edges))


def _matrix(drawn: Any) -> PdfMatrix:
    matrix = pdfium.FS_MATRIX()
    pdfium.FPDFPageObj_GetMatrix(drawn, matrix)
    return PdfMatrix.from_raw(matrix)


def _rules(path: Any, matrix: PdfMatrix) -> Iterator[Box]:
    """A rule is a stroke, or a filled shape as thin as one."""
    fill, stroked, x, y = ctypes.c_int(), ctypes.c_int(), ctypes.c_float(), ctypes.c_float()
    pdfium.FPDFPath_GetDrawMode(path, fill, stroked)
    shapes: list[list[tuple[float, float]]] = [[]]
    for i in range(pdfium.FPDFPath_CountSegments(path)):
        segment = pdfium.FPDFPath_GetPathSegment(path, i)
        if pdfium.FPDFPathSegment_GetType(segment) != pdfium.FPDF_SEGMENT_LINETO:
            shapes.append([])
        pdfium.FPDFPathSegment_GetPoint(segment, x, y)
        shapes[-1].append(matrix.on_point(x.value, y.value))
    for shape in (shape for shape in shapes if len(shape) > 1):
        for points in pairwise(shape) if stroked else [shape]:
            xs, ys = zip(*points, strict=True)
            thickness, length = sorted((max(xs) - min(xs), max(ys) - min(ys)))
            if thickness <= _MAX_THICKNESS < length < 1e5:
                yield min(xs), min(ys), max(xs), max(ys)
