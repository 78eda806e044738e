"""The recap's picture for a group chat: who won, the best plan or else the awards, and who was there."""

import io
import random

from PIL import Image, ImageDraw

from host.talk.lettering import drawable, fitted, font, is_legible, shortened
from host.talk.night import Plan, Standing
from host.talk.recap import Recap, headline
from host.talk.telling.wording import fill
from scenarios.rude import mask

SIZE = (1200, 630)
# As in base.css.
NIGHT, PANEL, CREAM, INK, SOFT, GOLD = "#1d1033", "#301c52", "#fff4dc", "#22123b", "#d9c9f5", "#ffc53d"
HUES = ("#ff8a75", "#6fe3c1", "#86ccff", GOLD, "#ffa3d7", "#c5ec6a")
FADED_INK = "#65508c"
_FINER = 2  # Pillow leaves shapes jagged, so all is drawn larger and then reduced.
_MARGIN, _CARD, _LEADING = 56, (520, 400), 1.14

Box = tuple[float, float, float, float]  # Left, top, width and height.


class _Canvas:
    def __init__(self, size: tuple[int, int], colour: str, *, family: bool) -> None:
        self.image, self._family = Image.new("RGBA", (size[0] * _FINER, size[1] * _FINER), colour), family
        self._pen = ImageDraw.Draw(self.image)

    def spelt(self, text: str) -> str:
        return mask(drawable(text)) if self._family else drawable(text)  # Respelling can make a rude word.

    def block(self, box: Box, radius: float, colour: str) -> None:
        left, top, width, height = (round(each * _FINER) for each in box)
        self._pen.rounded_rectangle((left, top, left + width, top + height), radius * _FINER, colour)

    def line(self, text: str, left: float, middle: float, size: int, colour: str) -> None:
        self._pen.text((left * _FINER, middle * _FINER), text, colour, font(size * _FINER), anchor="lm")

    def words(self, text: str, box: Box, largest: int, smallest: int, colour: str) -> None:
        """As large as fits, and midway down the box."""
        left, top, width, height = box
        size, lines = fitted(self.spelt(text), range(largest, smallest - 1, -2), width, height, _LEADING)
        for number, line in enumerate(lines):
            middle = top + height / 2 + (number - (len(lines) - 1) / 2) * size * _LEADING
            self.line(line, left, middle, size, colour)

    def die(self, left: float, top: float, side: float, colour: str) -> None:
        self.block((left, top, side, side), side * 0.22, colour)
        for at in (0.165, 0.405, 0.645):
            self.block((left + side * at, top + side * at, side * 0.19, side * 0.19), side * 0.095, INK)

    def lay(self, other: "_Canvas", middle: tuple[int, int], degrees: float) -> None:
        turned = other.image.rotate(degrees, Image.Resampling.BICUBIC, expand=True)
        corner = (middle[0] * _FINER - turned.width // 2, middle[1] * _FINER - turned.height // 2)
        self.image.alpha_composite(turned, corner)


def draw(recap: Recap) -> bytes:
    canvas = _Canvas(SIZE, NIGHT, family=recap.family)
    _confetti(canvas)
    canvas.die(_MARGIN, 50, 42, GOLD)
    canvas.line("partyhost", _MARGIN + 56, 69, 38, CREAM)
    _verdict(canvas, recap)
    canvas.lay(_card(recap), (892, 258), -2.5)
    _guests(canvas, recap.players)
    picture = io.BytesIO()
    canvas.image.convert("RGB").reduce(_FINER).save(picture, "PNG")
    return picture.getvalue()


def _confetti(canvas: _Canvas) -> None:
    """Only where no words go."""
    chance = random.Random(3)
    spots = [(x + chance.randint(0, 24), chance.randint(4, 26)) for x in range(10, 1180, 62)]
    spots += [(x + chance.randint(0, 20), chance.randint(48, 92)) for x in range(330, 590, 56)]
    spots += [(x + chance.randint(0, 14), y) for x in (8, 1170) for y in range(70, 470, 78)]
    for number, (left, top) in enumerate(spots):
        width, height = chance.choice(((11, 11), (18, 8), (8, 18)))
        canvas.block((left, top, width, height), 4, HUES[number % len(HUES)])


def _verdict(canvas: _Canvas, recap: Recap) -> None:
    winners = [each for each in recap.chapters[-1].standings if each.won]
    canvas.words(f"{recap.title}: the recap", (_MARGIN, 132, 530, 44), 34, 22, SOFT)
    words = headline([canvas.spelt(name) for name in recap.winners], len(recap.players))
    canvas.words(words, (_MARGIN, 178, 530, 216), 112, 36, GOLD)
    if len(winners) == 1:
        canvas.words(f"{winners[0].title}, with {winners[0].score}", (_MARGIN, 396, 530, 66), 34, 24, HUES[1])


def _card(recap: Recap) -> _Canvas:
    width, height = _CARD
    card = _Canvas((width + 16, height + 16), "#00000000", family=recap.family)
    card.block((13, 13, width, height), 26, HUES[0])
    card.block((1, 1, width, height), 26, CREAM)
    plans = (*recap.best_plans, *recap.written_plans)
    if plan := next((plan for plan in plans if is_legible(plan.plan)), None):
        _quote(card, plan)
    elif standings := recap.chapters[-1].standings:
        _awards(card, standings[:4])
    else:
        card.die(width / 2 - 125, height / 2 - 125, 250, GOLD)
    return card


def _quote(card: _Canvas, plan: Plan) -> None:
    width = _CARD[0] - 64
    if is_legible(plan.scenario):
        card.words(plan.scenario, (32, 22, width, 80), 26, 20, FADED_INK)
    card.block((32, 108, 72, 6), 3, HUES[0])
    sentences = card.spelt(fill("{words:sentence}", {"words": plan.plan}))
    card.words(f"“{sentences}”", (32, 124, width, 208), 48, 24, INK)
    cheers = f", {plan.cheers} cheer{'s' * (plan.cheers > 1)}" if plan.cheers else ""
    card.words(f"{card.spelt(plan.name)}'s plan{cheers}", (32, 340, width, 40), 28, 20, FADED_INK)


def _awards(card: _Canvas, standings: list[Standing]) -> None:
    step = min(116, (_CARD[1] - 40) / len(standings))
    for place, each in enumerate(standings):
        middle = _CARD[1] / 2 + (place - (len(standings) - 1) / 2) * step
        card.block((32, middle - 31, 12, 62), 6, HUES[place])
        card.words(each.title, (62, middle - 38, _CARD[0] - 94, 46), 38, 24, INK)
        card.words(each.name, (62, middle + 6, _CARD[0] - 94, 30), 26, 20, FADED_INK)


def _guests(canvas: _Canvas, players: list[str]) -> None:
    """A chip for each, in one row or two. The longest names give way until all fit."""
    names, room, gap = [canvas.spelt(name) for name in players[:16]], SIZE[0] - 2 * _MARGIN, 10
    size, half = 32 if len(names) <= 6 else 26 if len(names) <= 10 else 21, (len(names) + 1) // 2
    rows = [names] if len(names) <= 6 else [names[:half], names[half:]]
    canvas.block((0, 500, SIZE[0], 130), 0, PANEL)
    for number, row in enumerate(rows):
        for longest in range(400, 0, -8):
            shown = [shortened(name, size, longest) for name in row]
            widths = [font(size).getlength(name) + size for name in shown]
            if (whole := sum(widths) + gap * (len(row) - 1)) <= room:
                break
        left, middle = (SIZE[0] - whole) / 2, 565 + (number - (len(rows) - 1) / 2) * (size * 1.6 + gap)
        for place, (name, width) in enumerate(zip(shown, widths, strict=True), number * half):
            canvas.block((left, middle - size * 0.8, width, size * 1.6), size * 0.8, HUES[place % len(HUES)])
            canvas.line(name, left + size / 2, middle, size, INK)
            left += width + gap
