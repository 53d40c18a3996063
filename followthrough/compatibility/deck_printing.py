"""Printing as release 0.1 offered it, when the board told which game was meant."""

from dataclasses import dataclass
from functools import cached_property

from accounts.directory.lookup import Directory
from decks.printing.form import PrintoutForm
from decks.printing.print_kit import PRINT_KITS
from decks.printing.printout import Batch, Printout
from games.dilemma.settings import BoardSize

DOCUMENTS_CACHED = 10  # by Typst, in a process that makes more than one


@dataclass(frozen=True)
class Kit:
    organisation: str
    logo: bytes | None
    directory: Directory
    batches: list[Batch]
    paper: str
    language: str
    dilemma_board: BoardSize | None = None
    sensitive: bool = False

    def pdf(self) -> bytes:
        return self._printout.pdf()

    def missing_characters(self) -> str:
        return self._printout.missing_characters()

    @cached_property
    def _printout(self) -> Printout:
        print_kit = PRINT_KITS["dilemma" if self.dilemma_board else "conduct"]
        shared = (self.organisation, self.logo, self.directory, self.batches, self.paper, self.language)
        return Printout(print_kit, *shared, self.dilemma_board, self.sensitive)


class PrintForm(PrintoutForm):
    def kit(self) -> Kit:
        it = self.printout()
        return Kit(it.organisation, it.logo, it.directory, it.batches, it.paper, it.language, it.board, it.sensitive)
